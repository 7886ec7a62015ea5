"""A mechanism of boxes, and its motion as Scree and as MuJoCo find it. Neither engine lets the boxes collide."""

import json
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import mujoco
import numpy as np
from numpy.typing import NDArray

Joint = Literal["hinge", "slider", "ball"]
Vector = tuple[float, float, float]
Motion = NDArray[np.float64]  # Frames x links x 7: the centre, and the rotation as [x, y, z, w].

FRAMES_PER_SECOND = 60
REFERENCE_STEPS_PER_FRAME = 200


@dataclass(frozen=True)
class Link:
    """A box, and the joint to its parent or the world. All is in the world, as the mechanism starts."""

    joint: Joint
    parent: int | None
    anchor: Vector
    centre: Vector
    half_extents: Vector
    mass: float = 1
    rotation: tuple[float, float, float, float] = (0, 0, 0, 1)
    axis: Vector = (0, 0, 1)
    speed: float = 0  # Against its parent, about or along the axis.
    stiffness: float = 0
    damping: float = 0


@dataclass(frozen=True)
class Gears:
    """Keeps the joint of link `b` at `ratio` times that of link `a`."""

    a: int
    b: int
    ratio: float


@dataclass(frozen=True)
class Loop:
    """A further hinge about Z, between a link that moves in the XY plane and the world."""

    link: int
    anchor: Vector


@dataclass(frozen=True)
class Mechanism:
    links: list[Link]
    gears: Gears | None = None
    loop: Loop | None = None


def words(numbers: Iterable[float]) -> str:
    return " ".join(str(float(number)) for number in numbers)


def mjcf_bodies(mechanism: Mechanism, parent: int | None) -> str:
    """Every body's frame starts as the world's, so that places need no converting."""
    bodies = ""
    for i, link in enumerate(mechanism.links):
        if link.parent == parent:
            x, y, z, w = link.rotation
            bodies += f"""
                <body name="{i}">
                  <joint name="{i}" type="{link.joint.replace("slider", "slide")}" pos="{words(link.anchor)}"
                         axis="{words(link.axis)}" stiffness="{link.stiffness}" damping="{link.damping}"/>
                  <geom name="{i}" type="box" size="{words(link.half_extents)}" mass="{link.mass}"
                        pos="{words(link.centre)}" quat="{words((w, x, y, z))}"/>
                  {mjcf_bodies(mechanism, i)}
                </body>"""
    return bodies


def mjcf(mechanism: Mechanism) -> str:
    equalities = ""
    if gears := mechanism.gears:
        equalities += f'<joint joint1="{gears.b}" joint2="{gears.a}" polycoef="0 {gears.ratio} 0 0 0"/>'
    if loop := mechanism.loop:
        equalities += f'<connect body1="{loop.link}" anchor="{words(loop.anchor)}"/>'
    # MuJoCo's equalities are springs, and these are as stiff as its step allows.
    return f"""
        <mujoco>
          <option gravity="0 -9.81 0" integrator="RK4" timestep="{1 / (FRAMES_PER_SECOND * REFERENCE_STEPS_PER_FRAME)}">
            <flag contact="disable"/>
          </option>
          <default><equality solref="0.0005 1" solimp="0.9999 0.9999 0.001"/></default>
          <worldbody>{mjcf_bodies(mechanism, None)}</worldbody>
          <equality>{equalities}</equality>
        </mujoco>"""


def start_mujoco(mechanism: Mechanism) -> tuple[mujoco.MjModel, mujoco.MjData]:
    model = mujoco.MjModel.from_xml_string(mjcf(mechanism))
    data = mujoco.MjData(model)
    for i, link in enumerate(mechanism.links):
        direction = np.array(link.axis) / np.linalg.norm(link.axis) if link.joint == "ball" else 1
        data.joint(str(i)).qvel[:] = link.speed * direction
    mujoco.mj_forward(model, data)
    return model, data


def run_mujoco(mechanism: Mechanism, frames: int) -> Motion:
    model, data = start_mujoco(mechanism)
    motion = np.zeros((frames + 1, len(mechanism.links), 7))
    rotation = np.zeros(4)
    for frame in motion:
        mujoco.mj_kinematics(model, data)
        for i, pose in enumerate(frame):
            mujoco.mju_mat2Quat(rotation, data.geom(str(i)).xmat)
            pose[:] = [*data.geom(str(i)).xpos, *np.roll(rotation, -1)]
        mujoco.mj_step(model, data, REFERENCE_STEPS_PER_FRAME)
    return motion


def scree_joint(index: int, link: Link) -> dict[str, object]:
    joint: dict[str, object] = {"type": link.joint, "body_b": index, "anchor": link.anchor, "axis": link.axis}
    optional = {"body_a": link.parent, "stiffness": link.stiffness or None, "damping": link.damping or None}
    return joint | {key: value for key, value in optional.items() if value is not None}


def scree_scene(mechanism: Mechanism) -> dict[str, object]:
    """MuJoCo turns the joints' speeds into the bodies' velocities."""
    model, data = start_mujoco(mechanism)
    bodies = []
    twist = np.zeros(6)
    for i, link in enumerate(mechanism.links):
        mujoco.mj_objectVelocity(model, data, mujoco.mjtObj.mjOBJ_GEOM, model.geom(str(i)).id, twist, 0)
        bodies.append(
            {
                "shape": {"type": "box", "half_extents": link.half_extents},
                "mass": link.mass,
                "position": link.centre,
                "rotation": link.rotation,
                "angular_velocity": twist[:3].tolist(),
                "velocity": twist[3:].tolist(),
                "filter": {"collides_with": []},
            }
        )
    joints = [scree_joint(i, link) for i, link in enumerate(mechanism.links)]
    if loop := mechanism.loop:
        joints.append({"type": "hinge", "body_b": loop.link, "anchor": loop.anchor, "axis": (0, 0, 1)})
    gears = mechanism.gears
    couplings = [{"joint_a": gears.a, "joint_b": gears.b, "ratio": gears.ratio}] if gears else []
    return {"bodies": bodies, "joints": joints, "couplings": couplings}


def run_scree(program: str, mechanism: Mechanism, frames: int, steps_per_frame: int = 1) -> Motion:
    """With one step for each frame, every setting is the default."""
    scene = scree_scene(mechanism)
    if steps_per_frame > 1:
        scene["timestep"] = 1 / (FRAMES_PER_SECOND * steps_per_frame)
    with tempfile.TemporaryDirectory() as folder:
        source, bake = Path(folder, "scene.json"), Path(folder, "motion.npy")
        source.write_text(json.dumps(scene))
        steps = ["--steps", str(frames * steps_per_frame), "--stride", str(steps_per_frame)]
        command = [program, "run", str(source), "--bake", str(bake), *steps]
        done = subprocess.run(command, text=True, capture_output=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(done.stderr)
        return np.array(np.load(bake), dtype=np.float64)
