"""What the house gives away. Rates and fees belong to the rooms."""

from chaguan.settings.environment import env

SIGN_UP_GRANT = max(0, env.int("CHAGUAN_SIGN_UP_GRANT", 5000))
DAILY_RELIEF = max(0, env.int("CHAGUAN_DAILY_RELIEF", 500))  # the balance that it tops up to; 0 for none
