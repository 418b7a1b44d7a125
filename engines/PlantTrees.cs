// Plants the trees of trees.csv on the selected terrain, in place of those that it has.
#if UNITY_EDITOR
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

public static class PlantTrees
{
    static readonly string[] Species = { "palm", "camphor", "pine" };

    [MenuItem("Tools/Plant noisescape Trees")]
    static void Plant()
    {
        var terrain = Selection.activeGameObject ? Selection.activeGameObject.GetComponent<Terrain>() : null;
        if (terrain == null)
        {
            EditorUtility.DisplayDialog("Plant trees", "Select the terrain first.", "OK");
            return;
        }
        var list = EditorUtility.OpenFilePanel("The trees.csv of this terrain", "Assets", "csv");
        if (list == "")
            return;
        var folder = Path.GetDirectoryName(FileUtil.GetProjectRelativePath(list)).Replace('\\', '/');

        var data = terrain.terrainData;
        Undo.RegisterCompleteObjectUndo(data, "Plant trees");
        data.SetTreeInstances(new TreeInstance[0], false);
        data.treePrototypes = Species.Select(name => new TreePrototype { prefab = Prefab(folder, name) }).ToArray();
        data.SetTreeInstances(File.ReadLines(list).Skip(1).Select(Tree).ToArray(), true);
    }

    // A terrain turns a tree only if it has a LOD group.
    static GameObject Prefab(string folder, string name)
    {
        var tree = new GameObject(name);
        UnityEngine.Object.Instantiate(AssetDatabase.LoadAssetAtPath<GameObject>($"{folder}/{name}.obj"), tree.transform);
        tree.AddComponent<LODGroup>().SetLODs(new[] { new LOD(0.002f, tree.GetComponentsInChildren<Renderer>()) });
        var prefab = PrefabUtility.SaveAsPrefabAsset(tree, $"{folder}/{name}.prefab");
        UnityEngine.Object.DestroyImmediate(tree);
        return prefab;
    }

    static TreeInstance Tree(string line)
    {
        var fields = line.Split(',');
        var numbers = fields.Skip(1).Select(field => float.Parse(field, CultureInfo.InvariantCulture)).ToArray();
        return new TreeInstance
        {
            prototypeIndex = Array.IndexOf(Species, fields[0]),
            position = new Vector3(numbers[0], numbers[1], numbers[2]),
            widthScale = numbers[3],
            heightScale = numbers[3],
            rotation = numbers[4] * Mathf.Deg2Rad,
            color = Color.white,
            lightmapColor = Color.white,
        };
    }
}
#endif
