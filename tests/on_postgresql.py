"""Runs the database tests on a throwaway PostgreSQL: python -m tests.on_postgresql [pytest's arguments]"""

import os
import subprocess
import sys

from tests.support import services


class PostgreSQL(services.PostgreSQL):
    # It cannot see a test's uncommitted rows, so it would have the planner take full tables for empty ones.
    autovacuum = False


if __name__ == "__main__":
    with services.running(PostgreSQL) as postgresql:
        command = [sys.executable, "-m", "pytest", "-m", "database", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": postgresql.url()}))
