"""The process that serves the site: starting it, what stands in front of Django, and watching over it."""
