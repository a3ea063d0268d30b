"""The part of the script for Unreal that builds the actor's Blueprint graphs."""

from typing import Any

import unreal

# Before Unreal 5.8, Python can add no node to a Blueprint.
CAN_EDIT_GRAPHS = hasattr(unreal, "BlueprintGraphEditor")

blueprints = unreal.BlueprintEditorLibrary


def link(source: Any, target: Any) -> None:
    if not source.try_create_connection(target):
        raise RuntimeError(f"Cannot connect the Blueprint's pin '{source.get_pin_name()}' to "
                           f"'{target.get_pin_name()}'")


def placed(node: Any, column: int, row: int, **inputs: Any) -> Any:
    """Each input is another node's output pin, or a constant as text."""
    node.set_node_pos(unreal.IntPoint(320 * column, 160 * row))
    for name, given in inputs.items():
        if not isinstance(given, str):
            link(given, node.find_input_pin(name))
        elif not node.find_input_pin(name).set_pin_value(given):
            raise RuntimeError(f"Cannot set the Blueprint's pin '{name}'")
    return node


def add_play_function(blueprint: Any) -> None:
    """Play(Clip) starts the materials' clock. A name that is not in Clips gives -1: the whole."""
    editor = unreal.BlueprintGraphEditor.create_and_edit_function_graph(blueprint, "Play")
    name = editor.add_graph_input_parameter("Clip", blueprints.get_basic_type_by_name("name"))

    def call(function: str, column: int, row: int, **inputs: Any) -> Any:
        node = editor.add_call_function_node("/Script/Engine." + function)
        return placed(node, column, row, **inputs)

    def member(variable: str, column: int, row: int) -> Any:
        return placed(editor.add_get_member_variable_node(variable), column, row).find_result_pin()

    # The array comes first, since it gives the other pin its type.
    index = call("KismetArrayLibrary.Array_Find", 1, 2, TargetArray=member("Clips", 0, 2),
                 ItemToFind=name)
    now = call("KismetSystemLibrary.GetGameTimeInSeconds", 2, 2)
    mesh = member("StaticMeshComponent", 1, 1)
    flow = editor.find_graph_entry_pin()
    for column, parameter, source in [(2, "Clip", index), (3, "StartTime", now)]:
        flow = call("MeshComponent.SetScalarParameterValueOnMaterials", column, 0, execute=flow,
                    self=mesh, ParameterName=parameter,
                    ParameterValue=source.find_result_pin()).find_then_pin()


def add_play_on_start(blueprint: Any) -> None:
    editor = unreal.BlueprintGraphEditor.get_graph_editor(blueprints.find_event_graph(blueprint))
    begun = blueprints.add_event_override(blueprint, "ReceiveBeginPlay",
                                          unreal.IntPoint(0, 0)).find_then_pin()
    own_steps = begun.list_connected_pins()  # The user's, in an actor from an older Unreal.
    wanted = placed(editor.add_get_member_variable_node("PlayOnStart"), 0, -1)
    branch = placed(editor.add_branch_node(), 1, -1, execute=begun,
                    Condition=wanted.find_result_pin())
    play = placed(editor.add_call_function_node("Play"), 2, -1, execute=branch.find_then_pin())
    for step in own_steps:
        link(play.find_then_pin(), step)
        link(branch.find_output_pin("else"), step)


def add_player(blueprint: Any) -> None:
    """Does nothing to an actor that has a function Play, so that the user's edits stay."""
    if blueprints.find_graph(blueprint, "Play") is not None:
        return
    names = blueprints.get_array_type(blueprints.get_basic_type_by_name("name"))
    blueprints.add_member_variable(blueprint, "Clips", names)
    blueprints.add_member_variable(blueprint, "PlayOnStart",
                                   blueprints.get_basic_type_by_name("bool"))
    blueprints.set_blueprint_variable_instance_editable(blueprint, "PlayOnStart", True)

    # A node can only name a variable or a function that has been compiled.
    for add in (add_play_function, add_play_on_start):
        blueprints.compile_blueprint(blueprint)
        add(blueprint)
    if not blueprints.compile_blueprint(blueprint):
        raise RuntimeError(f"{blueprint.get_path_name()} does not compile; open it to see why")
