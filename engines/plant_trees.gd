# Plants the trees of the trees.csv beside this script. Attach it to a Node3D at the terrain's origin.
@tool
extends Node3D


func _ready() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	var places := {}
	var list := FileAccess.open(folder.path_join("trees.csv"), FileAccess.READ)
	if list == null:
		push_error("There is no trees.csv in " + folder)
		return
	list.get_line()
	while list.get_position() < list.get_length():
		var tree := list.get_csv_line()
		var pose := Basis(Vector3.UP, deg_to_rad(float(tree[5]))).scaled(Vector3.ONE * float(tree[4]))
		if not places.has(tree[0]):
			places[tree[0]] = []
		places[tree[0]].append(Transform3D(pose, Vector3(float(tree[1]), float(tree[2]), float(tree[3]))))
	for species in places:
		_plant(folder.path_join(species + ".glb"), places[species])


func _plant(file: String, places: Array) -> void:
	var scene: Node = load(file).instantiate()
	var trees := MultiMesh.new()
	trees.transform_format = MultiMesh.TRANSFORM_3D
	trees.mesh = scene.find_children("*", "MeshInstance3D")[0].mesh
	scene.free()
	# Some versions of the glTF importer leave this off.
	trees.mesh.surface_get_material(0).vertex_color_use_as_albedo = true
	trees.instance_count = places.size()
	for i in places.size():
		trees.set_instance_transform(i, places[i])
	var stand := MultiMeshInstance3D.new()
	stand.multimesh = trees
	add_child(stand)
