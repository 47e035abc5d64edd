"""The environment, and the data folder that it names."""

from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("CHAGUAN_DATA_DIR", "") or user_data_path("chaguan")).expanduser().absolute()
