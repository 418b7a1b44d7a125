"""Imports the tree meshes beside this script, and plants trees.csv as foliage in the open level."""
import csv
from pathlib import Path

import unreal

FOLDER = Path(__file__).resolve().parent
ASSETS = "/Game/noisescape/LAND_NAME"


def foliage_type(species: str) -> unreal.FoliageType:
    tools = unreal.AssetToolsHelpers.get_asset_tools()
    task = unreal.AssetImportTask()
    task.filename = str(FOLDER / f"{species}.glb")
    task.destination_path = f"{ASSETS}/{species}"
    task.automated = task.replace_existing = task.save = True
    tools.import_asset_tasks([task])
    mesh = next(asset for asset in task.get_objects() if isinstance(asset, unreal.StaticMesh))
    name = f"{species}_foliage"
    kind = unreal.load_asset(f"{ASSETS}/{name}") or tools.create_asset(
        name, ASSETS, unreal.FoliageType_InstancedStaticMesh, unreal.FoliageType_InstancedStaticMeshFactory())
    kind.set_editor_property("mesh", mesh)
    unreal.EditorAssetLibrary.save_loaded_asset(kind)
    return kind


def transform(tree: dict[str, str]) -> unreal.Transform:
    x, y, z, scale, turn = (float(tree[name]) for name in ("x", "y", "z", "scale", "turn"))
    return unreal.Transform(location=[x, y, z], rotation=unreal.Rotator(yaw=turn), scale=[scale] * 3)


def plant() -> None:
    with open(FOLDER / "trees.csv", newline="") as file:
        trees = list(csv.DictReader(file))
    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    for species in sorted({tree["species"] for tree in trees}):
        places = [transform(tree) for tree in trees if tree["species"] == species]
        kind = foliage_type(species)
        unreal.InstancedFoliageActor.remove_all_instances(world, kind)
        unreal.InstancedFoliageActor.add_instances(world, kind, places)


plant()
