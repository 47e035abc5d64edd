"""What the house gives away. Rates and fees belong to the rooms."""

from chaguan.settings.environment import number

SIGN_UP_GRANT = number("CHAGUAN_SIGN_UP_GRANT", 5000, least=0)
DAILY_RELIEF = number("CHAGUAN_DAILY_RELIEF", 500, least=0)  # the balance that it tops up to; 0 for none
