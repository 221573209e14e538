"""Dart's types, and its class for each object, from the schema."""

import json
import textwrap
from dataclasses import dataclass

from objects import Call, Object, objects
from schema import (
    NOTICE,
    Schema,
    alternatives,
    by_side,
    choices,
    definitions,
    description,
    fields,
    reference,
)

HEAD = f"// {NOTICE}\n\n"
NAMES = {"1-0": "whiteWins", "0-1": "blackWins", "1/2-1/2": "draw", "*": "unfinished"}
NAMES |= {"default": "defaultValue"}
PRIMITIVES = {"boolean": "bool", "integer": "int", "string": "String"}
# Stored forms stay plain data. A request may also give them, or what it has received, as text.
PLAIN = {"Failure", "Found", "SavedGame", "SavedPosition", "SavedReferee", "SavedSession", "Stored"}
OR_TEXT = {"Game", "Received", "Stored"}
ALIASES = {"Line", "Move", "Rules"}


@dataclass
class Type:
    """With the expressions that read it from JSON and write it, in which `$` is the value."""

    name: str
    read: str
    write: str = "$"

    def reading(self, value: str) -> str:
        return self.read.replace("$", value)

    def writing(self, value: str) -> str:
        return self.write.replace("$", value)

    def or_null(self) -> "Type":
        if self.name.endswith("?"):
            return self
        if self.write == "$" and self.read.startswith("$ as "):
            return cast(f"{self.name}?")
        read, write = self.reading("it"), self.writing("it")
        return Type(f"{self.name}?", f"ifAny($, (it) => {read})", f"ifAny($, (it) => {write})")


def cast(name: str) -> Type:
    return Type(name, f"$ as {name}")


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return NAMES.get(name) or first + "".join(it.capitalize() for it in rest)


def named_type(name: str, is_given: bool) -> Type:
    if name in OR_TEXT and is_given:
        return cast("Object")
    if name in PLAIN or name in ALIASES:
        return cast("Json" if name in PLAIN else name)
    if name == "ReasonWords":
        read = "($ as Json).map((key, it) => MapEntry(ReasonCode.fromJson(key), it as String))"
        return Type(
            "Map<ReasonCode, String>", read, "$.map((key, it) => MapEntry(key.toJson(), it))"
        )
    if definitions()[name].get("type") == "array":
        return type_of(definitions()[name])
    name = name.removesuffix("Input")
    return Type(name, f"{name}.fromJson($)", "$.toJson()")


def type_of(schema: Schema, is_given: bool = False) -> Type:
    if name := reference(schema):
        return named_type(name, is_given)
    if union := alternatives(schema):
        (only,) = (it for it in union if it.get("type") != "null")
        return type_of(only, is_given).or_null()
    if each := by_side(schema):
        it = type_of(each)
        read = f"BySide.fromJson($, (it) => {it.reading('it')})"
        return Type(f"BySide<{it.name}>", read, f"$.toJson((it) => {it.writing('it')})")
    if "prefixItems" in schema:
        a, b = map(type_of, schema["prefixItems"])
        read = f"pair($, (it) => {a.reading('it')}, (it) => {b.reading('it')})"
        write = f"unpair($, (it) => {a.writing('it')}, (it) => {b.writing('it')})"
        return Type(f"({a.name}, {b.name})", read, write)
    if "items" in schema:
        it = type_of(schema["items"])
        read = f"[for (final it in $ as List<Object?>) {it.reading('it')}]"
        return Type(f"List<{it.name}>", read, f"[for (final it in $) {it.writing('it')}]")
    if schema.get("type") == "number":
        return Type("num", "$ as num") if is_given else Type("double", "($ as num).toDouble()")
    return cast(PRIMITIVES[schema["type"]]) if "type" in schema else Type("Object?", "$")


def comment(schema: Schema, indent: str = "") -> str:
    lines = textwrap.wrap(description(schema, "null"), 96 - len(indent))
    return "".join(f"{indent}/// {line}\n" for line in lines)


def enumeration(name: str, schema: Schema) -> str:
    said = {it["const"]: comment(it, "  ") for it in schema.get("oneOf", [])}
    values = ",\n".join(f"{said.get(it, '')}  {camel_case(it)}('{it}')" for it in choices(schema))
    return (
        f"{comment(schema)}enum {name} {{\n{values};\n\n  const {name}(this._text);\n\n"
        f"  static {name} fromJson(Object? json) => values.firstWhere((it) => it._text == json,\n"
        f"      orElse: () => throw FormatException('$json is no {name}'));\n\n"
        "  final String _text;\n\n  String toJson() => _text;\n}\n"
    )


def structure(name: str, schema: Schema, parent: str = "") -> str:
    given = definitions().get(f"{name}Input", schema)
    parameters, readers, members, writers = [], [], [], []
    for key, field in fields(schema).items():
        if "const" in field:
            writers.append(f"'{key}': '{field['const']}'")
            continue
        kind, member, value = type_of(field), camel_case(key), f"fields['{key}']"
        default = given["properties"][key].get("default")
        if key in given.get("required", []):
            parameters.append(f"required this.{member}")
        elif default is None:
            kind = kind.or_null()
            parameters.append(f"this.{member}")
        else:
            literal = "const []" if default == [] else json.dumps(default)
            parameters.append(f"this.{member} = {literal}")
            value = f"({value} ?? {literal})"
        readers.append(f"      {member}: {kind.reading(value)},\n")
        members.append(f"{comment(field, '  ')}  final {kind.name} {member};\n")
        writers.append(f"'{key}': {kind.writing(member)}")
    listed = f"{{{', '.join(parameters)}}}" if parameters else ""
    reading = "    final fields = json as Json;\n" if readers else ""
    return (
        f"{comment(schema)}final class {name} extends {parent or 'Data'} {{\n"
        f"  const {name}({listed});\n\n"
        f"  factory {name}.fromJson(Object? json) {{\n{reading}"
        f"    return {name}(\n{''.join(readers)}    );\n  }}\n\n{''.join(members)}\n"
        f"  @override\n  Json toJson() => {{{', '.join(writers)}}};\n}}\n"
    )


def sealed(name: str, schema: Schema) -> str:
    kinds = {it["properties"]["kind"]["const"]: it for it in schema["oneOf"]}
    names = {it: "".join(map(str.capitalize, it.split("_"))) + name for it in kinds}
    cases = "".join(f"    '{kind}' => {it}.fromJson(json),\n" for kind, it in names.items())
    parent = (
        f"{comment(schema)}sealed class {name} extends Data {{\n  const {name}();\n\n"
        f"  factory {name}.fromJson(Object? json) => switch ((json as Json)['kind']) {{\n{cases}"
        f"    final kind => throw FormatException('$kind is no {name}'),\n  }};\n}}\n"
    )
    return "\n".join([parent, *(structure(names[kind], it, name) for kind, it in kinds.items())])


def declaration(name: str, schema: Schema) -> str | None:
    is_internal = name.endswith(("Input", "Request", "Replies")) or name == "ReasonWords"
    if is_internal or name in PLAIN | OR_TEXT or schema.get("type") == "array":
        return None
    if name in ALIASES:
        return f"{comment(schema)}typedef {name} = String;\n"
    if choices(schema):
        return enumeration(name, schema)
    return sealed(name, schema) if "oneOf" in schema else structure(name, schema)


def signature_and_request(call: Call) -> tuple[str, str]:
    types = {key: type_of(it, is_given=True) for key, it in (call.needed | call.optional).items()}
    declared = {key: f"{it.name} {camel_case(key)}" for key, it in types.items()}
    named = [f"{{{', '.join(declared[it] for it in call.optional)}}}"] if call.optional else []
    pairs = "".join(f", '{key}': {it.writing(camel_case(key))}" for key, it in types.items())
    listed = ", ".join([*(declared[it] for it in call.needed), *named])
    return f"({listed})", f"{{'kind': '{call.kind}'{pairs}}}"


def method(owner: Object, call: Call) -> str:
    signature, request = signature_and_request(call)
    result = Type("void", "$") if call.reply == {"type": "null"} else type_of(call.reply)
    is_touch = owner.has("tap") and call.kind in ("view", "tap", "drag", "play")
    override = "  @override\n" if is_touch or call.kind == "think" else ""
    body = result.reading(f"ask({request})")
    head = f"{result.name} {camel_case(call.kind)}{signature}"
    return f"{comment(call.request, '  ')}{override}  {head} =>\n      {body};\n"


def object_class(owner: Object) -> str:
    members = []
    for label, call in owner.constructors.items():
        signature, request = signature_and_request(call)
        name = f"{owner.name}.{camel_case(label)}" if label else owner.name
        members.append(
            f"{comment(call.request, '  ')}  {name}{signature}\n      : super({request});\n"
        )
    body = "\n".join([*members, *(method(owner, it) for it in owner.methods)])
    roles = " with Thinker" * owner.has("think") + " implements Touchable" * owner.has("tap")
    return f"final class {owner.name} extends ApiObject{roles} {{\n{body}}}\n"


def files() -> dict[str, str]:
    types = filter(None, (declaration(name, it) for name, it in definitions().items()))
    imports = "".join(f"import '{it}.dart';\n" for it in ("data", "native", "roles", "types.g"))
    return {
        "bindings/dart/lib/src/types.g.dart": f"{HEAD}import 'data.dart';\n\n" + "\n".join(types),
        "bindings/dart/lib/src/objects.g.dart": (
            f"{HEAD}{imports}\n" + "\n".join(map(object_class, objects()))
        ),
    }
