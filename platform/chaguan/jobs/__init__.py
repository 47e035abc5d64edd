"""Work that is done at a set time, by one process, even if a process dies."""
