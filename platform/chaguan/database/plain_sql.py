"""Reading and writing models in the statements that run for every hand or table, or every few seconds.

The ORM takes several times as long to build a query as the database takes to run it. Here the columns and
their conversions still come from the model, but are worked out once. No `save` method or signal runs.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Sized
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.expressions import Col

RowT = TypeVar("RowT", bound=Model)

Fields = Sequence["Field[Any, Any]"]
_Conversion = tuple[int, Col, Callable[..., Any]]


def marks(values: Sized) -> str:
    """What follows IN. No values match no row."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def query(sql: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    """Straight to the driver, unless Django has something to do: its cursor costs more than most queries."""
    database = connections[DEFAULT_DB_ALIAS]
    database.close_if_health_check_failed()
    is_watched = database.execute_wrappers or database.force_debug_cursor
    if database.connection is None or database.needs_rollback or is_watched:
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            return _rows(cursor)
    with database.wrap_database_errors:
        return _rows(database.connection.execute(_for_driver(sql, database.vendor), values))


def select(model: type[RowT], where: str, values: Sequence[Any], *, lock: bool = False) -> list[RowT]:
    """With `lock`, others cannot change the rows until the transaction ends."""
    database = connections[DEFAULT_DB_ALIAS]
    beginning, names, conversions = _reading(model)
    ending = " FOR NO KEY UPDATE" if lock and database.features.has_select_for_update else ""
    found = []
    for row in map(list, query(f"{beginning} WHERE {where}{ending}", values)):
        for place, column, convert in conversions:
            row[place] = convert(row[place], column, database)
        found.append(model.from_db(DEFAULT_DB_ALIAS, names, row))
    return found


def by_id(model: type[RowT], ids: Collection[Any], *, lock: bool = False) -> dict[Any, RowT]:
    """Always in one order, so that two transactions cannot each hold what the other waits for."""
    key = _columns([model._meta.pk])
    rows = select(model, f"{key} IN {marks(ids)} ORDER BY {key}", [*ids], lock=lock) if ids else []
    return {row.pk: row for row in rows}


def columns(
    model: type[Model], names: str, ids: Collection[Any], condition: str, values: Sequence[Any] = ()
) -> list[Any]:
    """Tuples as the database gives them, for those of these rows that meet the condition."""
    where = f"{_columns([model._meta.pk])} IN {marks(ids)} AND ({condition})"
    sql = f'SELECT {names} FROM "{model._meta.db_table}" WHERE {where}'
    return query(sql, [*ids, *values]) if ids else []


def insert(rows: Sequence[Model], ending: str = "") -> None:
    """New rows of one model. Those whose ids the database gives do not learn them."""
    if rows:
        _insert(rows, ending)


def insert_if_new(row: Model) -> bool:
    """False if a unique value of it is taken. It waits for a transaction that is taking one."""
    is_new = bool(_insert([row], "ON CONFLICT DO NOTHING RETURNING 1"))
    row._state.adding, row._state.db = not is_new, DEFAULT_DB_ALIAS
    return is_new


def update(rows: Collection[Model], names: Sequence[str]) -> None:
    """Writes these fields of stored rows of one model."""
    if rows:
        model = type(next(iter(rows)))
        fields = _named(model, names)
        _update(model, fields, [[*_values([row], fields), row.pk] for row in rows])


def change(model: type[Model], names: Sequence[str], rows: Mapping[Any, Sequence[Any]]) -> None:
    """Gives these fields new values, by id, in rows that have not been read."""
    if rows:
        database, fields = connections[DEFAULT_DB_ALIAS], _named(model, names)
        prepared = [
            [*(field.get_db_prep_save(value, database) for field, value in zip(fields, row, strict=True)), pk]
            for pk, row in rows.items()
        ]
        _update(model, fields, prepared)


def _rows(cursor: Any) -> list[tuple[Any, ...]]:
    return cursor.fetchall() if cursor.description else []


@lru_cache(500)
def _for_driver(sql: str, vendor: str) -> str:
    return sql % (("?",) * sql.replace("%%", "").count("%s")) if vendor == "sqlite" else sql


def _insert(rows: Sequence[Model], ending: str) -> list[tuple[Any, ...]]:
    beginning, fields = _inserting(type(rows[0]))
    return query(f"{beginning} {', '.join([marks(fields)] * len(rows))} {ending}", _values(rows, fields))


@cache
def _inserting(model: type[Model]) -> tuple[str, Fields]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    return f'INSERT INTO "{model._meta.db_table}" ({_columns(fields)}) VALUES', fields


def _update(model: type[Model], fields: Fields, rows: list[list[Any]]) -> None:
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "{model._meta.pk.column}" = %s'
    if len(rows) == 1:
        query(sql, rows[0])
        return
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(sql, rows)


def _named(model: type[Model], names: Sequence[str]) -> Fields:
    fields = {field.name: field for field in model._meta.concrete_fields}
    return [fields[name] for name in names]


@cache
def _reading(model: type[Model]) -> tuple[str, list[str], list[_Conversion]]:
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    conversions = [
        (place, column, convert)
        for place, column in enumerate(field.cached_col for field in fields)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]
    beginning = f'SELECT {_columns(fields)} FROM "{model._meta.db_table}"'
    return beginning, [field.attname for field in fields], conversions


def _columns(fields: Fields) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def _values(rows: Iterable[Model], fields: Fields) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for row in rows for field in fields]
