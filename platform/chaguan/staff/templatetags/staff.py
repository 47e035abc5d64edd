from django import template

from chaguan.staff import cells

register = template.Library()
register.filter(cells.player_link)
