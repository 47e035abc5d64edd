"""Each module here lists one feature's pages for test_every_page.py.

It has PAGES, NOT_PAGES (the names of its other URLs), and `furnish(player)`, which runs on the site and
returns the values for the paths' {placeholders}.
"""

NAME = "西湖边上打了三十年三扣一也没输过的老王"  # about as wide as a name can be
