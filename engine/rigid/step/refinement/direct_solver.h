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

/// The stages of the solve. Each is for one node or joint.
class DirectSolver {
public:
    SCREE_HD DirectSolver(const RefinementData& data, const RefinedJointData& jointData, const Group& group,
                          u32 substep)
        : data_(data), jointData_(jointData), graph_(jointData.graph), bodies_(data, group, substep) {}

    /// Works out a node's column of L from those of earlier rounds, and substitutes forward.
    SCREE_HD void eliminate(u32 index) const {
        const JointNode node = graph_.nodes[index];
        Matrix diagonal = massOf(node.slot);
        Six<double> pushed{};
        addEquations(graph_.blocks[node.blocks.begin], diagonal, pushed);
        const Six<double> unreduced{diagonal[0][0], diagonal[1][1], diagonal[2][2],
                                    diagonal[3][3], diagonal[4][4], diagonal[5][5]};
        subtractEliminated(graph_.blocks[node.blocks.begin], diagonal, pushed);
        factor(diagonal, unreduced);
        jointData_.factor[node.blocks.begin] = diagonal;
        jointData_.solutions[index] = {divide(pushed, diagonal), {}};
        SCREE_ROLLED
        for (u32 block = node.blocks.begin + 1; block < node.blocks.end; ++block) {
            SCREE_ROLLED
            for (u32 row = 0; row < 6; ++row) {
                jointData_.factor[block][row] = divide(rowOf(graph_.blocks[block], row), diagonal);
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
    [[nodiscard]] SCREE_HD bool review(const Joint& joint, bool mayHold, bool mayRelease) const {
        bool changed = false;
        SCREE_ROLLED
        for (u32 i = 0; i < joint.equationCount(); ++i) {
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
        }
        return changed;
    }

    /// Holds a joint that breaks at the share of its impulses that it can bear.
    SCREE_HD void holdAt(const Joint& joint, float share) const {
        for (u32 i = 0; i < joint.equationCount(); ++i) {
            Equation& equation = jointData_.equations[joint.firstEquation + i];
            equation.impulse *= share;
            equation.isHeld = 1;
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

    /// Adds `scale` a b^T.
    SCREE_HD static void addOuter(Matrix& matrix, const Six<double>& a, const Six<double>& b, double scale) {
        SCREE_UNROLL
        for (u32 row = 0; row < 6; ++row) {
            const double scaled = a[row] * scale;
            SCREE_UNROLL
            for (u32 column = 0; column < 6; ++column) {
                matrix[row][column] = column <= row ? fma(scaled, b[column], matrix[row][column]) : 0;
            }
        }
    }

    SCREE_HD static Six<double> widened(const Six<float>& v) { return {v[0], v[1], v[2], v[3], v[4], v[5]}; }
    SCREE_HD static Six<double> angular(Vec3 v) { return {0, 0, 0, v.x, v.y, v.z}; }

    SCREE_HD void addToVelocity(u32 slot, Twist change) const {
        data_.solver.setVelocity(slot, twistOf(data_.solver.velocity[slot]) + change);
    }

    [[nodiscard]] SCREE_HD double speedAddedAt(const JointEnd& end, const Six<float>& term) const {
        return end.isDynamic() ? inner(term, jointData_.solutions[end.node].change) : 0;
    }

    [[nodiscard]] SCREE_HD Matrix massOf(u32 slot) const {
        const InverseMass inverse = data_.bodies.inverseMass[slot];
        const Vec3 moments = data_.solver.inverseMass[slot].bracing / inverse.angular;
        const Axes axes = bodies_.principalAxesOf(slot);
        Matrix mass{};
        mass[0][0] = mass[1][1] = mass[2][2] = 1 / inverse.linear;
        addOuter(mass, angular(axes.x), angular(axes.x), moments.x);
        addOuter(mass, angular(axes.y), angular(axes.y), moments.y);
        addOuter(mass, angular(axes.z), angular(axes.z), moments.z);
        return mass;
    }

    SCREE_HD void addEquations(const FactorBlock& block, Matrix& diagonal, Six<double>& pushed) const {
        SCREE_ROLLED
        for (u32 p = block.products.begin; p < block.products.end; ++p) {
            const Product product = graph_.products[p];
            SCREE_ROLLED
            for (u32 i = 0; i < product.count; ++i) {
                const Equation& equation = jointData_.equations[product.rowEquation + i];
                const Six<float>& term = equation.terms[product.rowSide];
                if (equation.isHeld == 0) {
                    addOuter(diagonal, widened(term),
                             widened(jointData_.equations[product.columnEquation + i].terms[product.columnSide]),
                             equation.law.weight);
                }
                if (product.isSquare()) {
                    addScaled(pushed, term, equation.isHeld != 0 ? equation.impulse : equation.freeImpulse(0));
                }
            }
            if (product.isSquare() && product.count > 0) {
                const Six<double> s =
                    angular(jointData_.equations[product.rowEquation + product.count - 1].tension[product.rowSide]);
                addOuter(diagonal, s, s, -1);
                const double size = inner(s, s);
                diagonal[3][3] += size;
                diagonal[4][4] += size;
                diagonal[5][5] += size;
            }
        }
    }

    SCREE_HD void subtractEliminated(const FactorBlock& block, Matrix& diagonal, Six<double>& pushed) const {
        SCREE_ROLLED
        for (u32 u = block.updates.begin; u < block.updates.end; ++u) {
            const u32 source = graph_.updates[u].rowBlock;
            const Matrix& lower = jointData_.factor[source];
            const Six<double>& forward = jointData_.solutions[graph_.blocks[source].columnNode].change;
            SCREE_ROLLED
            for (u32 k = 0; k < 6; ++k) {
                const Six<double> column{lower[0][k], lower[1][k], lower[2][k], lower[3][k], lower[4][k], lower[5][k]};
                addOuter(diagonal, column, column, -1);
                addScaled(pushed, column, -forward[k]);
            }
        }
    }

    /// One row of a block off the diagonal, less what earlier columns account for.
    [[nodiscard]] SCREE_HD Six<double> rowOf(const FactorBlock& block, u32 row) const {
        Six<double> sum{};
        SCREE_ROLLED
        for (u32 p = block.products.begin; p < block.products.end; ++p) {
            const Product product = graph_.products[p];
            SCREE_ROLLED
            for (u32 i = 0; i < product.count; ++i) {
                const Equation& equation = jointData_.equations[product.rowEquation + i];
                addScaled(sum, jointData_.equations[product.columnEquation + i].terms[product.columnSide],
                          equation.weight() * equation.terms[product.rowSide][row]);
            }
        }
        SCREE_ROLLED
        for (u32 u = block.updates.begin; u < block.updates.end; ++u) {
            const FactorUpdate update = graph_.updates[u];
            const Six<double> left = jointData_.factor[update.rowBlock][row];
            SCREE_UNROLL
            for (u32 column = 0; column < 6; ++column) {
                sum[column] -= inner(left, jointData_.factor[update.columnBlock][column]);
            }
        }
        return sum;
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
