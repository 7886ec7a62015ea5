"""Imports a baked second of animation, and compares its last frame with a dump."""

import csv
import sys

import bpy
import numpy as np
from mathutils import Quaternion, Vector

np.bool = bool  # Blender 3.4's importer uses a name that Debian's numpy has dropped.

animation, dump = sys.argv[-2:]
bpy.ops.import_scene.gltf(filepath=animation)
scene = bpy.context.scene
scene.frame_set(scene.render.fps)
with open(dump) as file:
    rows = [{key: float(value) for key, value in row.items()} for row in csv.DictReader(file)]
for row in rows:
    body = scene.objects[f"body {row['id']:.0f}"]
    position, rotation, _ = body.matrix_world.decompose()
    assert len(body.data.polygons) > 0
    # Blender has Z up.
    assert (position - Vector((row["x"], -row["z"], row["y"]))).length < 1e-3, body.name
    assert abs(rotation.dot(Quaternion((row["qw"], row["qx"], -row["qz"], row["qy"])))) > 0.9999, body.name
print(len(rows), "bodies agree")
