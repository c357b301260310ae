"""What a host does to a data folder, whether or not a server is using it."""

import shutil
from collections.abc import Container, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

from webboard.games.metadata import Metadata
from webboard.games.seats.roles import BOTH, CLASS, HOTSEAT, STUDENT
from webboard.games.store.database import DATABASE, StoreError
from webboard.games.store.keys import by_hash, hashed, keys_of, new_token
from webboard.games.store.shelf import Kind
from webboard.games.store.store import Store
from webboard.model.events import SPECTATOR


class CannotDo(Exception):
    """Says why, for the host. Nothing was changed."""


class Summary(NamedTuple):
    id: str
    made: str
    changed: str
    title: str = ""
    orders: int = 0
    roles: tuple[str, ...] = ()
    fault: str = ""


def summaries(store: Store, only: Container[str] = ()) -> Iterator[Summary]:
    for listed in (one for one in store.listed() if not only or one.id in only):
        try:
            stored = store.load(listed.id)
        except StoreError as error:
            yield Summary(*listed, fault=str(error))
            continue
        if stored:  # or it has just been deleted
            title, metadata = stored.scenario.setting.title.in_language("en"), stored.metadata
            yield Summary(*listed, title, metadata.records - 1, _linked_roles(metadata))


def check_exists(store: Store, game: str) -> None:
    if not store.has(game):
        raise CannotDo(f"There is no game {game}. `webboard games` lists them.")


def relink(store: Store, game: str, role: str) -> str:
    """A new token, in place of the role's old ones."""
    check_exists(store, game)
    stored = store.load(game)
    assert stored is not None
    roles = {one.casefold(): one for one in _linked_roles(stored.metadata)}
    if role.strip().casefold() not in roles:
        raise CannotDo(f"Game {game} has no role {role}. It has {', '.join(roles.values())}.")
    role, keys = roles[role.strip().casefold()], keys_of(new_token())
    if role == SPECTATOR:  # one more: the players' pages go on showing the link that they have
        store.replace_tokens(game, (), by_hash({keys.token: role}))
        return keys.token
    # Whoever has the old token can work out a class's links from it, and an invite that is still unused.
    revoked = (BOTH, *CLASS) if role == BOTH else (role,)
    store.replace_tokens(game, revoked, by_hash(keys.opening(role, stored.metadata)))
    for other in stored.metadata.seats:
        if role != BOTH and not store.is_taken(game, other):
            store.invite(game, other, hashed(keys.invite or ""))
    return keys.token


def back_up(store: Store, folder: Path, target: Path) -> None:
    """`target` becomes a data folder of its own, whole or not at all."""
    try:
        if target.exists():
            raise CannotDo(f"{target} is there already. Name a new folder, so that no backup is overwritten.")
        if target.resolve().is_relative_to(folder.resolve()):
            raise CannotDo(f"{target} is inside the data folder, and would be lost with it. Name a folder elsewhere.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(".partial", target.name, target.parent) as scratch:
            copy = Path(scratch, "data")
            copy.mkdir(0o700)
            store.copy_to(copy / DATABASE)
            for kind in get_args(Kind):
                if (folder / kind).is_dir():
                    shutil.copytree(folder / kind, copy / kind, ignore=shutil.ignore_patterns("*.partial"))
            copy.rename(target)
    except (OSError, StoreError) as error:
        raise CannotDo(f"No backup was made in {target}: {error}") from error


def _linked_roles(metadata: Metadata) -> tuple[str, ...]:
    if metadata.replay:
        return (STUDENT,)
    if metadata.hotseat:
        return HOTSEAT, SPECTATOR
    return tuple(role for role, seat in metadata.seats.items() if not seat.bot and role not in CLASS)
