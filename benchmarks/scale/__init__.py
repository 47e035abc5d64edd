"""Times each list and stats route on a large site, and on one a tenth of its size."""
