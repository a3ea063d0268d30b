"""Stands in for Unreal 5.8's editing of Blueprint graphs: nodes have the pins and types that the
engine gives them, and a link that it would refuse is refused."""

from typing import Any, NamedTuple, Optional

FLOW = "exec"
STEP = {"execute": FLOW}, {"then": FLOW}

# By path: the types of the inputs, and of the outputs.
FUNCTIONS = {
    "/Script/Engine.KismetArrayLibrary.Array_Find":
        ({"TargetArray": "any[]", "ItemToFind": "any"}, {"ReturnValue": "int"}),
    "/Script/Engine.KismetSystemLibrary.GetGameTimeInSeconds": ({}, {"ReturnValue": "real"}),
    "/Script/Engine.MeshComponent.SetScalarParameterValueOnMaterials":
        ({**STEP[0], "self": "mesh", "ParameterName": "name", "ParameterValue": "real"}, STEP[1]),
}


class IntPoint(NamedTuple):
    x: int
    y: int


class Pin:
    def __init__(self, node: "Node", name: str, kind: str) -> None:
        self.node, self.name, self.kind = node, name, kind
        self.value: Optional[str] = None
        self.other: Optional[Pin] = None  # Where data comes from, or where the flow goes on.

    def get_pin_name(self) -> str:
        return self.name

    def set_pin_value(self, value: str) -> bool:
        self.value = value
        return self.kind != FLOW

    def list_connected_pins(self) -> list["Pin"]:
        return [self.other] if self.other else []

    def try_create_connection(self, target: "Pin") -> bool:
        assert self in self.node.outputs.values() and target in target.node.inputs.values()
        if target.kind == "any[]" and self.kind.endswith("[]"):
            for pin in target.node.inputs.values():
                pin.kind = pin.kind.replace("any", self.kind.removesuffix("[]"))
        if self.kind == FLOW:
            self.other = target
        else:
            target.other = self
        return self.kind == target.kind or (self.kind, target.kind) == ("int", "real")


class Node:
    def __init__(self, blueprint: Any, kind: str, inputs: dict[str, str],
                 outputs: dict[str, str]) -> None:
        nodes = blueprint.values.setdefault("nodes", [])
        self.kind, self.number = kind, len(nodes)
        self.inputs = {name: Pin(self, name, pin_type) for name, pin_type in inputs.items()}
        self.outputs = {name: Pin(self, name, pin_type) for name, pin_type in outputs.items()}
        nodes.append(self)

    def set_node_pos(self, place: IntPoint) -> None:
        assert isinstance(place, IntPoint)

    def find_input_pin(self, name: str) -> Pin:
        return self.inputs[name]

    def find_output_pin(self, name: str) -> Pin:
        return self.outputs[name]

    def find_then_pin(self) -> Pin:
        return self.outputs["then"]

    def find_result_pin(self) -> Pin:
        pin, = (pin for pin in self.outputs.values() if pin.kind != FLOW)
        return pin

    def described(self) -> dict[str, Any]:
        return {"kind": self.kind,
                "inputs": {name: [pin.other.node.number, pin.other.name] if pin.other else pin.value
                           for name, pin in self.inputs.items()},
                "next": {name: pin.other.node.number
                         for name, pin in self.outputs.items() if pin.other}}


def start_of(blueprint: Any, name: str) -> Optional[Node]:
    nodes: list[Node] = blueprint.values.get("nodes", [])
    return next((node for node in nodes if node.kind == f"Start of {name}"), None)


def add_start(blueprint: Any, name: str) -> Node:
    return Node(blueprint, f"Start of {name}", {}, STEP[1])


class BlueprintGraphEditor:
    def __init__(self, blueprint: Any, entry: Optional[Node] = None) -> None:
        self.blueprint, self.entry = blueprint, entry

    @classmethod
    def create_and_edit_function_graph(cls, blueprint: Any, name: str) -> "BlueprintGraphEditor":
        assert start_of(blueprint, name) is None
        return cls(blueprint, add_start(blueprint, name))

    @classmethod
    def get_graph_editor(cls, graph: Any) -> "BlueprintGraphEditor":
        return cls(graph)

    def find_graph_entry_pin(self) -> Pin:
        assert self.entry
        return self.entry.find_then_pin()

    def add_graph_input_parameter(self, name: str, pin_type: str) -> Pin:
        assert self.entry
        return self.entry.outputs.setdefault(name, Pin(self.entry, name, pin_type))

    def add_branch_node(self) -> Node:
        return Node(self.blueprint, "Branch", {**STEP[0], "Condition": "bool"},
                    {**STEP[1], "else": FLOW})

    def add_get_member_variable_node(self, name: str) -> Node:
        members = {"StaticMeshComponent": "mesh", **self.blueprint.compiled_variables}
        return Node(self.blueprint, "Get", {}, {name: members[name]})

    def add_call_function_node(self, path: str) -> Node:
        pins = FUNCTIONS.get(path) or self.blueprint.compiled_functions[path]
        return Node(self.blueprint, path.split(".")[-1], *pins)


class BlueprintEditorLibrary:
    """A Blueprint stands for its own class and event graph too, and a word for a pin's type."""

    @staticmethod
    def generated_class(blueprint: Any) -> Any:
        return blueprint

    find_event_graph = generated_class
    find_graph = staticmethod(start_of)

    @staticmethod
    def get_basic_type_by_name(name: str) -> str:
        assert name in ("bool", "name")
        return name

    @staticmethod
    def get_array_type(contained: str) -> str:
        return contained + "[]"

    @staticmethod
    def add_member_variable(blueprint: Any, name: str, pin_type: str) -> None:
        assert name not in blueprint.values.setdefault("variables", {})
        blueprint.values["variables"][name] = pin_type

    @staticmethod
    def list_member_variable_names(blueprint: Any) -> list[str]:
        return list(blueprint.values.get("variables", {}))

    @staticmethod
    def set_blueprint_variable_instance_editable(blueprint: Any, name: str, editable: bool) -> None:
        assert name in blueprint.values["variables"] and editable
        blueprint.values.setdefault("instance_editable", []).append(name)

    @staticmethod
    def add_event_override(blueprint: Any, name: str, place: IntPoint) -> Node:
        assert name == "ReceiveBeginPlay" and isinstance(place, IntPoint)
        return start_of(blueprint, name) or add_start(blueprint, name)

    @staticmethod
    def compile_blueprint(blueprint: Any) -> bool:
        blueprint.compiled_variables = dict(blueprint.values.get("variables", {}))
        blueprint.PROPERTIES = " ".join(blueprint.compiled_variables)
        blueprint.compiled_functions = {
            node.kind.removeprefix("Start of "):
                ({**STEP[0], **{name: pin.kind for name, pin in node.outputs.items()
                                if pin.kind != FLOW}}, STEP[1])
            for node in blueprint.values.get("nodes", []) if node.kind.startswith("Start of ")}
        return True


def add_users_step(blueprint: Any) -> None:
    """As a user might in the editor: Begin Play sets the materials' Speed to 2."""
    editor = BlueprintGraphEditor(blueprint)
    step = editor.add_call_function_node(
        "/Script/Engine.MeshComponent.SetScalarParameterValueOnMaterials")
    mesh = editor.add_get_member_variable_node("StaticMeshComponent").find_result_pin()
    mesh.try_create_connection(step.inputs["self"])
    step.inputs["ParameterName"].set_pin_value("Speed")
    step.inputs["ParameterValue"].set_pin_value("2")
    begin = start_of(blueprint, "ReceiveBeginPlay") or add_start(blueprint, "ReceiveBeginPlay")
    begin.find_then_pin().try_create_connection(step.inputs["execute"])
