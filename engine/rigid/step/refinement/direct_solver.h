#pragma once

// Solves all of a mechanism's equations at once, so that a lever or a mass ratio makes no difference. With each row's
// law  impulse = f - w J dv,  the change dv of the bodies' velocities satisfies
//
//   (M + sum of w J^T J) dv = sum of J^T f.
//
// The matrix is positive definite even where rows are redundant, and is as sparse as the graph of the joints. It is
// factored as L L^T in blocks of one body. Rigid rows have weights far above the masses, so this takes doubles.

#include "rigid/step/refinement/joint_equations.h"

namespace scree {

/// The stages of the solve. Each is for one node or joint, or for one of a node's six rows.
class DirectSolver {
public:
    SCREE_HD DirectSolver(const RefinementData& data, const RefinedJointData& jointData, const Group& group,
                          u32 substep)
        : data_(data), jointData_(jointData), graph_(jointData.graph), bodies_(data, group, substep) {}

    /// Writes one row of each of a node's blocks of the matrix, and of the right-hand side.
    SCREE_HD void assemble(u32 index, u32 row) const {
        const JointNode node = graph_.nodes[index];
        SCREE_ROLLED
        for (u32 block = node.blocks.begin; block < node.blocks.end; ++block) {
            const bool isDiagonal = block == node.blocks.begin;
            Six<double> sum = isDiagonal ? massRowOf(node.slot, row) : Six<double>{};
            const double pushed = addEquations(graph_.blocks[block].products, row, sum);
            jointData_.factor[block][row] = sum;
            if (isDiagonal) {
                jointData_.solutions[index].change[row] = pushed;
                jointData_.solutions[index].unreduced[row] = jointData_.factor[block][row][row];
            }
        }
    }

    /// Takes from those rows what the columns of earlier rounds account for.
    SCREE_HD void reduce(u32 index, u32 row) const {
        const JointNode node = graph_.nodes[index];
        double pushed = jointData_.solutions[index].change[row];
        SCREE_ROLLED
        for (u32 block = node.blocks.begin; block < node.blocks.end; ++block) {
            const Range updates = graph_.blocks[block].updates;
            Six<double> sum = jointData_.factor[block][row];
            SCREE_ROLLED
            for (u32 u = updates.begin; u < updates.end; ++u) {
                const FactorUpdate update = graph_.updates[u];
                const Six<double> left = jointData_.factor[update.rowBlock][row];
                SCREE_UNROLL
                for (u32 column = 0; column < 6; ++column) {
                    sum[column] -= inner(left, jointData_.factor[update.columnBlock][column]);
                }
                const double forward =
                    inner(left, jointData_.solutions[graph_.blocks[update.rowBlock].columnNode].change);
                pushed -= block == node.blocks.begin ? forward : 0;
            }
            jointData_.factor[block][row] = sum;
        }
        jointData_.solutions[index].change[row] = pushed;
    }

    /// Makes a node's column of L from its reduced blocks, and substitutes forward.
    SCREE_HD void eliminate(u32 index) const {
        const JointNode node = graph_.nodes[index];
        NodeSolution& solution = jointData_.solutions[index];
        Matrix diagonal = jointData_.factor[node.blocks.begin];
        factor(diagonal, solution.unreduced);
        solution.change = divide(solution.change, diagonal);
        solution.overload = {};
        jointData_.factor[node.blocks.begin] = diagonal;
        SCREE_ROLLED
        for (u32 block = node.blocks.begin + 1; block < node.blocks.end; ++block) {
            SCREE_ROLLED
            for (u32 row = 0; row < 6; row += 2) {
                const Six<double> first = jointData_.factor[block][row];
                const Six<double> second = jointData_.factor[block][row + 1];
                jointData_.factor[block][row] = divide(first, diagonal);
                jointData_.factor[block][row + 1] = divide(second, diagonal);
            }
        }
    }

    /// In the reverse order of the rounds.
    SCREE_HD void substituteBack(u32 index) const {
        const JointNode node = graph_.nodes[index];
        Six<double> x = jointData_.solutions[index].change;
        SCREE_ROLLED
        for (u32 block = node.blocks.begin + 1; block < node.blocks.end; ++block) {
            const Six<double>& later = jointData_.solutions[graph_.blocks[block].rowNode].change;
            SCREE_UNROLL
            for (u32 row = 0; row < 6; ++row) {
                addScaled(x, jointData_.factor[block][row], -later[row]);
            }
        }
        const Matrix& lower = jointData_.factor[node.blocks.begin];
        SCREE_UNROLL
        for (u32 fromEnd = 0; fromEnd < 6; ++fromEnd) {
            const u32 i = 5 - fromEnd;
            x[i] *= lower[i][i];
            SCREE_UNROLL
            for (u32 k = 0; k < 6; ++k) {
                x[k] = k < i ? fma(-lower[i][k], x[i], x[k]) : x[k];
            }
        }
        jointData_.solutions[index].change = x;
    }

    /// Reads a joint's impulses from the solution. If `mayHold`, it holds rows that have passed a bound, and if
    /// `mayRelease`, it frees held rows that would leave theirs. Returns whether it did either.
    [[nodiscard]] SCREE_HD bool review(const Joint& joint, Crew crew, bool mayHold, bool mayRelease) const {
        bool changed = false;
        SCREE_ROLLED
        for (u32 i = crew.rank; i < joint.equationCount(); i += crew.size) {
            Equation& equation = jointData_.equations[joint.firstEquation + i];
            const RowLaw law = equation.law;
            const double free = equation.freeImpulse(speedAddedAt(joint.a, equation.terms[0]) +
                                                     speedAddedAt(joint.b, equation.terms[1]));
            const float impulse = clamp(static_cast<float>(free), law.low, law.high);
            if (equation.isHeld == 0) {
                equation.impulse = impulse;
                equation.isHeld = mayHold && (free < law.low || free > law.high) ? 1 : 0;
                changed = changed || equation.isHeld != 0;
            } else if (mayRelease && impulse != equation.impulse) {
                equation.isHeld = 0;
                changed = true;
            }
            equation.updateShares();
        }
        return changed;
    }

    /// Holds a joint that breaks at the share of its impulses that it can bear.
    SCREE_HD void holdAt(const Joint& joint, float share) const {
        for (u32 i = 0; i < joint.equationCount(); ++i) {
            Equation& equation = jointData_.equations[joint.firstEquation + i];
            equation.impulse *= share;
            equation.isHeld = 1;
            equation.updateShares();
        }
    }

    SCREE_HD void applySolution(u32 index) const {
        const Six<double>& x = jointData_.solutions[index].change;
        addToVelocity(graph_.nodes[index].slot, {Vec3(x[0], x[1], x[2]), Vec3(x[3], x[4], x[5])});
    }

    /// The warm start of a node whose mechanism is not direct.
    SCREE_HD void applyLastImpulses(u32 index) const {
        const JointNode node = graph_.nodes[index];
        const Range products = graph_.blocks[node.blocks.begin].products;
        Twist sum{};
        SCREE_ROLLED
        for (u32 p = products.begin; p < products.end; ++p) {
            const Product product = graph_.products[p];
            const bool holds = jointData_.joints.isBroken[product.entry] == 0;
            SCREE_ROLLED
            for (u32 i = 0; holds && i < product.count; ++i) {
                const Equation& equation = jointData_.equations[product.rowEquation + i];
                const Six<float>& term = equation.terms[product.rowSide];
                sum = sum + Twist{{term[0], term[1], term[2]}, {term[3], term[4], term[5]}} * equation.impulse;
            }
        }
        const WorldInverseMass mass = bodies_.inverseMassOf(node.slot);
        addToVelocity(node.slot, {sum.linear * mass.linear, mass.angular * sum.angular});
    }

private:
    /// Of a diagonal block, only the lower triangle is used. Once it is factored, its diagonal holds inverses.
    using Matrix = Six<Six<double>>;

    template <class T>
    SCREE_HD static void addScaled(Six<double>& sum, const Six<T>& vector, double scale) {
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            sum[i] = fma(double{vector[i]}, scale, sum[i]);
        }
    }

    template <class T>
    SCREE_HD static double inner(const Six<T>& a, const Six<double>& b) {
        double sum = 0;
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            sum = fma(double{a[i]}, b[i], sum);
        }
        return sum;
    }

    SCREE_HD static Six<double> angular(Vec3 v) { return {0, 0, 0, v.x, v.y, v.z}; }

    SCREE_HD void addToVelocity(u32 slot, Twist change) const {
        data_.solver.setVelocity(slot, twistOf(data_.solver.velocity[slot]) + change);
    }

    [[nodiscard]] SCREE_HD double speedAddedAt(const JointEnd& end, const Six<float>& term) const {
        return end.isDynamic() ? inner(term, jointData_.solutions[end.node].change) : 0;
    }

    /// A row of the identity.
    SCREE_HD static Six<float> unitRow(u32 row) {
        const Vec3 linear = bitsOf(1U << row);
        const Vec3 turning = bitsOf(1U << row >> 3U);
        return {linear.x, linear.y, linear.z, turning.x, turning.y, turning.z};
    }

    [[nodiscard]] SCREE_HD Six<double> massRowOf(u32 slot, u32 row) const {
        const InverseMass inverse = data_.bodies.inverseMass[slot];
        const Vec3 moments = data_.solver.inverseMass[slot].bracing / inverse.angular;
        const Axes axes = bodies_.principalAxesOf(slot);
        const Six<float> unit = unitRow(row);
        Six<double> sum{};
        addScaled(sum, unit, row < 3 ? 1 / inverse.linear : 0);
        addScaled(sum, angular(axes.x), inner(unit, angular(axes.x)) * moments.x);
        addScaled(sum, angular(axes.y), inner(unit, angular(axes.y)) * moments.y);
        addScaled(sum, angular(axes.z), inner(unit, angular(axes.z)) * moments.z);
        if ((bodies_.locksOf(slot).bits >> row & 1U) != 0) {
            constexpr double kLockedMasses = 1e9;
            addScaled(sum, unit, inner(unit, sum) * kLockedMasses);
        }
        return sum;
    }

    /// Returns that row of the right-hand side.
    SCREE_HD double addEquations(Range products, u32 row, Six<double>& sum) const {
        // On the GPU this waits mostly for loads, so it asks for several equations at a time, and has no branch.
        constexpr u32 kAtOnce = 4;
        double pushed = 0;
        SCREE_ROLLED
        for (u32 p = products.begin; p < products.end; ++p) {
            const Product product = graph_.products[p];
            SCREE_ROLLED
            for (u32 first = 0; first < product.count; first += kAtOnce) {
                SCREE_UNROLL
                for (u32 i = first; i < first + kAtOnce; ++i) {
                    const u32 offset = min<u32>(i, product.count - 1);
                    const Equation& equation = jointData_.equations[product.rowEquation + offset];
                    const double term = equation.terms[product.rowSide][row] * (i == offset ? 1.0F : 0.0F);
                    const double impulse = equation.impulseBeforeSolving;
                    addScaled(sum, jointData_.equations[product.columnEquation + offset].terms[product.columnSide],
                              equation.weight * term);
                    pushed = fma(term, product.isSquare() ? impulse : 0, pushed);
                }
            }
            if (product.isSquare() && product.count > 0) {
                const Six<double> s =
                    angular(jointData_.equations[product.rowEquation + product.count - 1].tension[product.rowSide]);
                addScaled(sum, s, -inner(unitRow(row), s));
                addScaled(sum, unitRow(row), row < 3 ? 0 : inner(s, s));
            }
        }
        return pushed;
    }

    /// Cholesky's method. A pivot that rounding has eaten is replaced by a small share of what it was taken from.
    SCREE_HD static void factor(Matrix& m, const Six<double>& unreduced) {
        SCREE_UNROLL
        for (u32 k = 0; k < 6; ++k) {
            m[k][k] = 1 / ::sqrt(max(m[k][k], 1e-14 * unreduced[k]));
            SCREE_UNROLL
            for (u32 row = 0; row < 6; ++row) {
                m[row][k] *= row > k ? m[k][k] : 1;
                SCREE_UNROLL
                for (u32 column = 0; column < 6; ++column) {
                    if (column > k && column <= row) {
                        m[row][column] = fma(-m[row][k], m[column][k], m[row][column]);
                    }
                }
            }
        }
    }

    /// The y for which `lower` y is b.
    SCREE_HD static Six<double> divide(Six<double> b, const Matrix& lower) {
        SCREE_UNROLL
        for (u32 i = 0; i < 6; ++i) {
            SCREE_UNROLL
            for (u32 k = 0; k < 6; ++k) {
                b[i] = k < i ? fma(-lower[i][k], b[k], b[i]) : b[i];
            }
            b[i] *= lower[i][i];
        }
        return b;
    }

    const RefinementData& data_;
    const RefinedJointData& jointData_;
    const JointGraph& graph_;
    GroupBodies bodies_;
};

}  // namespace scree
