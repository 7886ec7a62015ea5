"""Jointed mechanisms move as they do in MuJoCo, with RK4 at a fine step. SCREE_PROGRAM names the program."""

import os
import random
import unittest
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from mechanism import FRAMES_PER_SECOND, Gears, Joint, Link, Loop, Mechanism, Motion, Vector, run_mujoco, run_scree

PROGRAM = os.environ["SCREE_PROGRAM"]
FRAMES = FRAMES_PER_SECOND
JOINTS: list[Joint] = ["hinge", "slider", "ball"]
ORIGIN = (0, 0, 0)
ROD = (0.25, 0.02, 0.02)
X, Y = (1, 0, 0), (0, 1, 0)


class Error(NamedTuple):
    metres: float
    radians: float


# Scree's velocities lag half a substep behind its positions, which at 5 m/s comes to 2.6 mm.
TOLERANCE = Error(0.004, 0.012)
TREE_TOLERANCE = Error(0.007, 0.035)  # Their outer links turn faster.
NO_ERROR = Error(0, 0)


def error_of(found: Motion, expected: Motion) -> Error:
    """The greatest distance and the greatest angle, over all links and frames."""
    distance = np.linalg.norm(found[..., :3] - expected[..., :3], axis=-1)
    chord = np.minimum(*(np.linalg.norm(found[..., 3:] + sign * expected[..., 3:], axis=-1) for sign in (1, -1)))
    return Error(float(distance.max()), float(4 * np.arcsin(chord.max() / 2)))


def sensitivity_of(mechanism: Mechanism) -> Error:
    """How far MuJoCo strays from itself when each joint starts 0.005 faster, as half a substep of gravity makes it."""
    nudged = replace(mechanism, links=[replace(link, speed=link.speed + 0.005) for link in mechanism.links])
    return error_of(run_mujoco(nudged, FRAMES), run_mujoco(mechanism, FRAMES))


def pendulum(links: int) -> Mechanism:
    """Rods of half a metre, let go from the level."""
    return Mechanism(
        [Link("hinge", i - 1 if i else None, (0.5 * i, 0, 0), (0.5 * i + 0.25, 0, 0), ROD) for i in range(links)]
    )


def random_tree(seed: int) -> Mechanism:
    """Three to seven links, which start in motion. Sliders have springs, so that the tree stays together."""
    rng = random.Random(seed)

    def vector(low: float, high: float, about: Vector = ORIGIN) -> Vector:
        x, y, z = (middle + rng.uniform(low, high) for middle in about)
        return x, y, z

    links: list[Link] = []
    for i in range(rng.randint(3, 7)):
        parent = rng.randrange(i) if i else None
        anchor = ORIGIN if parent is None else vector(-0.3, 0.3, links[parent].centre)
        joint = rng.choice(JOINTS)
        turn = np.array([rng.gauss() for _ in range(4)])
        x, y, z, w = (turn / np.linalg.norm(turn)).tolist()
        links.append(
            Link(
                joint,
                parent,
                anchor,
                centre=vector(-0.3, 0.3, anchor),
                half_extents=vector(0.05, 0.25),
                mass=rng.uniform(0.5, 5),
                rotation=(x, y, z, w),
                axis=vector(-1, 1),
                speed=rng.uniform(-1, 1),
                stiffness=rng.uniform(100, 400) if joint == "slider" else 0,
            )
        )
    return Mechanism(links)


class AgainstMuJoCo(unittest.TestCase):
    def assert_within(self, found: Motion, expected: Motion, tolerance: Error) -> None:
        error = error_of(found, expected)
        self.assertLess(error.metres, tolerance.metres)
        self.assertLess(error.radians, tolerance.radians)

    def check(self, mechanism: Mechanism, tolerance: Error = TOLERANCE, sensitivity: Error = NO_ERROR) -> None:
        """An error that comes only from the length of the step shrinks with it. A fault in the equations would stay."""
        expected = run_mujoco(mechanism, FRAMES)
        self.assertGreater(error_of(expected, expected[:1]).metres, 0.1, "it hardly moves")
        at_default = Error(max(tolerance.metres, sensitivity.metres), max(tolerance.radians, sensitivity.radians))
        self.assert_within(run_scree(PROGRAM, mechanism, FRAMES), expected, at_default)
        finer = run_scree(PROGRAM, mechanism, FRAMES, steps_per_frame=8)
        self.assert_within(finer, expected, Error(tolerance.metres / 5, tolerance.radians / 5))

    def test_a_pendulum(self) -> None:
        self.check(pendulum(1))

    def test_a_double_pendulum(self) -> None:
        self.check(pendulum(2))

    def test_a_triple_pendulum(self) -> None:
        self.check(pendulum(3))

    def test_an_arm_with_a_ball_joint(self) -> None:
        turret = Link("hinge", None, ORIGIN, (0, 0.1, 0), (0.15, 0.1, 0.15), mass=5, axis=Y, speed=2)
        upper = Link("ball", 0, (0.15, 0.2, 0), (0.4, 0.2, 0), (0.25, 0.04, 0.06), mass=2, axis=(1, 1, 0), speed=1)
        lower = Link("hinge", 1, (0.65, 0.2, 0), (0.65, 0.2, 0.2), (0.03, 0.04, 0.2), axis=Y)
        self.check(Mechanism([turret, upper, lower]))

    def test_a_gyroscope_on_a_ball_joint(self) -> None:
        self.check(Mechanism([Link("ball", None, ORIGIN, (0.1, 0, 0), (0.01, 0.12, 0.12), axis=X, speed=60)]))

    def test_a_gyroscope_in_gimbals(self) -> None:
        outer = Link("hinge", None, ORIGIN, ORIGIN, (0.02, 0.1, 0.1), mass=0.3, axis=Y)
        inner = Link("hinge", 0, ORIGIN, (0.05, 0, 0), (0.1, 0.02, 0.05), mass=0.3)
        rotor = Link("hinge", 1, (0.1, 0, 0), (0.1, 0, 0), (0.01, 0.12, 0.12), axis=X, speed=60)
        self.check(Mechanism([outer, inner, rotor]))

    def test_a_cart_and_pole(self) -> None:
        cart = Link("slider", None, ORIGIN, ORIGIN, (0.2, 0.1, 0.1), axis=X, speed=0.5)
        pole = Link("hinge", 0, ORIGIN, (0, 0.5, 0), (0.02, 0.5, 0.02), mass=0.3, speed=0.5)
        self.check(Mechanism([cart, pole]))

    def test_a_hinge_with_a_spring_and_a_damper(self) -> None:
        self.check(Mechanism([Link("hinge", None, ORIGIN, (0.25, 0, 0), ROD, speed=5, stiffness=8, damping=0.1)]))

    def test_a_slider_with_a_spring_and_a_damper(self) -> None:
        weight = Link("slider", None, ORIGIN, ORIGIN, (0.1, 0.1, 0.1), axis=(1, 2, 0), speed=2)
        self.check(Mechanism([replace(weight, stiffness=100, damping=1)]))

    def test_a_geared_pair(self) -> None:
        crank = Link("hinge", None, ORIGIN, (0.25, 0, 0), ROD, mass=2)
        pinion = Link("hinge", None, (1, 0, 0), (1, 0.05, 0), (0.15, 0.15, 0.02))
        self.check(Mechanism([crank, pinion], gears=Gears(0, 1, -3)))

    def test_a_four_bar_loop(self) -> None:
        crank = Link("hinge", None, ORIGIN, (0.1, 0, 0), (0.1, 0.02, 0.02))
        coupler = Link("hinge", 0, (0.2, 0, 0), (0.4, 0.25, 0), (0.2, 0.25, 0.02), mass=2)
        rocker = Link("hinge", 1, (0.6, 0.5, 0), (0.6, 0.25, 0), (0.02, 0.25, 0.02))
        self.check(Mechanism([crank, coupler, rocker], loop=Loop(2, (0.6, 0, 0))))

    def test_random_trees(self) -> None:
        for seed in range(20):
            with self.subTest(seed=seed):
                tree = random_tree(seed)
                # A tree that whips is chaotic, and then no integrator at this step can follow it more closely.
                self.check(tree, TREE_TOLERANCE, sensitivity_of(tree))


if __name__ == "__main__":
    unittest.main()
