import logging
import traceback

from chaguan.tables.rules.engine import EngineFault

logger = logging.getLogger("chaguan.tables")


def log_fault(what: str, table_id: str, error: BaseException) -> None:
    """Log where an error arose but not its text, which may quote hidden cards or a seed."""
    if isinstance(error, EngineFault) and error.__cause__:
        error = error.__cause__
    remote = getattr(error, "__notes__", [])  # from a bot's process
    stack = "".join([*traceback.format_tb(error.__traceback__), *remote])
    logger.error("%s at table %s: %s\n%s", what, table_id, type(error).__qualname__, stack.rstrip())
