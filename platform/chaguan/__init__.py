"""Chaguan (茶馆): the site that the games are played on."""

import sys

from chaguan.old_names import OldNames

sys.meta_path.insert(0, OldNames())
