"""How a command ends badly."""

import sys
from typing import NoReturn

import click

BROKE_A_RULE = 1
UNREADABLE = 2


def fail(cause: object) -> NoReturn:
    click.echo(cause, err=True)
    sys.exit(UNREADABLE)
