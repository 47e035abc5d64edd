#!/usr/bin/env python
from chaguan.cli import main

if __name__ == "__main__":
    main()
