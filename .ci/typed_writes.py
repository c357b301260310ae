"""A mypy plugin: the keywords of msgspec's `replace`, and any `**fields: FieldOf[S]`, must be fields of the struct.

mypy does this for `dataclasses.replace` alone.
"""

from collections.abc import Callable

from mypy.expandtype import expand_type_by_instance
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr, FuncDef
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import CallableType, FunctionLike, Instance, Type, get_proper_type

_FIELD_OF = "webboard.model.fields.FieldOf"


def _with_fields_of(struct: Type, call: FunctionSigContext | MethodSigContext) -> FunctionLike:
    signature, struct = call.default_signature, get_proper_type(struct)
    passes_them_on = isinstance(call.context, CallExpr) and ARG_STAR2 in call.context.arg_kinds
    if passes_them_on or not isinstance(struct, Instance):
        return signature
    init = struct.type.get_method("__init__")
    assert isinstance(init, FuncDef) and isinstance(init.type, CallableType)
    made = expand_type_by_instance(init.type, struct)
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *made.arg_names[1:]],
        arg_kinds=[*signature.arg_kinds[:-1], *(ARG_NAMED_OPT for _ in made.arg_kinds[1:])],
        arg_types=[*signature.arg_types[:-1], *made.arg_types[1:]],
    )


def _replace(call: FunctionSigContext) -> FunctionLike:
    return _with_fields_of(call.api.get_expression_type(call.args[0][0]), call)


def _changer(call: FunctionSigContext | MethodSigContext) -> FunctionLike:
    last = get_proper_type(call.default_signature.arg_types[-1]) if call.default_signature.is_kw_arg else None
    if isinstance(last, Instance) and last.type.fullname == _FIELD_OF:
        return _with_fields_of(last.args[0], call)
    return call.default_signature


class TypedWrites(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _replace if fullname == "msgspec.structs.replace" else self.get_method_signature_hook(fullname)

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext | MethodSigContext], FunctionLike] | None:
        return _changer if fullname.startswith("webboard.") else None


def plugin(_version: str) -> type[Plugin]:
    return TypedWrites
