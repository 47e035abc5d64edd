from chaguan.staff.admin import books, hands, players, reports, rooms, staff, tables

__all__ = ["books", "hands", "players", "reports", "rooms", "staff", "tables"]
