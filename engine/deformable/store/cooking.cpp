// Turns a definition into elements, masses and a surface.

#include "deformable/store/cooked_mesh.h"
#include "deformable/store/topology.h"
#include "shapes/part_set.h"

namespace scree::soft {
namespace {

class Cook {
public:
    explicit Cook(const DeformableDef& def) : def_(def) {
        for (const Float3 point : def.restShape()) {
            positions_.push_back({toVec3(point), 0, Vec3(0), 0});
            mesh_.rest.push_back({toVec3(point), kNone});
        }
        mesh_.masses.resize(positions_.size());
        mesh_.tearFlagCount = static_cast<u32>(def.elementCount());
    }

    CookedMesh run() {
        Object& object = mesh_.objects.emplace_back(settings());
        if (def_.type == DeformableType::Cloth) {
            makeCloth(object);
        } else if (def_.type == DeformableType::Solid) {
            makeSolid(object);
        } else {
            makeLinks(object);
        }
        object.bendCount = static_cast<u32>(mesh_.bends.size());
        object.elements = {0, mesh_.tearFlagCount + object.bendCount};
        givePointsOwners();
        findNearestHeld();
        for (std::size_t i = 0; i < mesh_.rest.size(); ++i) {
            mesh_.rest[i].inverseMass = 1 / mesh_.masses[i];
        }
        for (const u32 pin : def_.pins) {
            mesh_.rest[pin].inverseMass = 0;
        }
        fitIntegrator(mesh_, def_);
        return std::move(mesh_);
    }

private:
    [[nodiscard]] Vec3 edge(u32 from, u32 to) const { return between(positions_[from], positions_[to]); }

    [[nodiscard]] Object settings() const {
        Vec3 low(kFar);
        Vec3 high(-kFar);
        for (const Position& position : positions_) {
            low = min(low, position.high);
            high = max(high, position.high);
        }
        return {.points = {0, static_cast<u32>(positions_.size())},
                .touchesItself = def_.selfCollision,
                .isPinned = !def_.pins.empty(),
                .material = surfaceMaterialOf(Material{.friction = def_.friction}, def_.filter, false),
                .size = length(high - low),
                .gravityFactor = def_.gravityFactor,
                .airDrag = def_.airDrag,
                .wind = toVec3(def_.wind),
                .tearStrain = def_.type == DeformableType::Solid ? kFar : def_.tearStrain.value_or(kFar),
                .yieldStrain = kFar};
    }

    void makeLinks(Object& object) {
        const bool isRope = def_.type == DeformableType::Rope;
        const float section = 0.5F * kFullTurn * square(def_.radius);
        const std::vector<u32> ends = segmentsOf(def_);
        mesh_.masses = isRope ? mesh_.masses : def_.masses;
        double total = 0;
        for (u32 i = 0; i < ends.size() / 2; ++i) {
            const u32 from = ends[std::size_t{2} * i];
            const u32 to = ends[2 * i + 1];
            const float size = length(edge(from, to));
            total += size;
            mesh_.links.push_back(
                {{from, to}, i, size, isRope ? def_.modulus() * section / size : def_.stiffness, def_.damping});
            mesh_.primitives.push_back({{from, to, to}, 0, {kNone, kNone, kNone}, i, 1U << Primitive::kEdgeShift, 0});
            if (isRope) {
                mesh_.masses[from] += 0.5F * def_.density * section * size;
                mesh_.masses[to] += 0.5F * def_.density * section * size;
                mesh_.rest[0].place = Vec3(0);
                mesh_.rest[to].place = {total, 0, 0};
            }
        }
        for (u32 i = 1; isRope && def_.rigidity() > 0 && i < mesh_.links.size(); ++i) {
            const float back = mesh_.links[i - 1].restLength;
            const float ahead = mesh_.links[i].restLength;
            Bend bend{{i - 1, i, i + 1},      i - 1, 0, 2 * def_.rigidity() / (back + ahead), def_.damping,
                      0.9F * min(back, ahead)};
            bend.restChord = bend.chord(positions_.data());
            mesh_.bends.push_back(bend);
        }
        object.kind = ElementKind::Link;
        object.radius = def_.radius;
        object.cell = static_cast<float>(total / static_cast<double>(mesh_.links.size()));
        object.size = isRope ? static_cast<float>(total) : object.size;
    }

    /// Returns the mean length of their edges.
    float addFaces(std::span<const u32> triangles, const HalfEdges& edges) {
        double total = 0;
        for (u32 i = 0; i < triangles.size(); ++i) {
            if (i % 3 == 0) {
                mesh_.primitives.push_back({{triangles[i], triangles[i + 1], triangles[i + 2]},
                                            0,
                                            {kNone, kNone, kNone},
                                            kNone,
                                            Primitive::kFace});
            }
            mesh_.primitives.back().features |= edges.isFirst[i] ? 1U << (Primitive::kEdgeShift + i % 3) : 0;
            total += length(edge(triangles[i], triangles[nextHalfEdge(i)]));
        }
        return static_cast<float>(total / static_cast<double>(std::max<std::size_t>(triangles.size(), 1)));
    }

    void makeCloth(Object& object) {
        const HalfEdges edges(def_.triangles);
        object.kind = ElementKind::Shell;
        object.radius = 0.5F * def_.thickness;
        object.cell = addFaces(def_.triangles, edges);
        std::vector<float> areas(positions_.size());
        double area = 0;
        double volume = 0;
        for (u32 i = 0; i < mesh_.primitives.size(); ++i) {
            Primitive& face = mesh_.primitives[i];
            const auto [a, b, c] = face.points;
            std::array<u32, Shell::kCorners> points{a, b, c, a, a, a};
            for (u32 corner = 0; corner < 3; ++corner) {
                if (const u32 twin = edges.twins[3 * i + corner]; twin != kNone) {
                    face.twins.at(corner) = twin / 3 * 4 + twin % 3;
                    const u32 wing = def_.triangles[nextHalfEdge(nextHalfEdge(twin))];
                    points.at(3 + corner) = wing == b || wing == c ? a : wing;  // A double of itself is no neighbour.
                }
            }
            face.element = i;
            const float own = addShell(points, i);
            area += own;
            for (const u32 point : face.points) {
                areas[point] += kThird * own;
            }
            volume += dot(edge(0, a), cross(edge(a, b), edge(a, c)));
        }
        for (std::size_t i = 0; i < areas.size(); ++i) {
            mesh_.rest[i].exposure = mesh_.masses[i] / (def_.areaDensity * areas[i]);
        }
        constexpr double kBallOfUnitArea = 0.09403;
        object.pressure = volume < 0 ? -def_.pressure : def_.pressure;
        object.mostVolume = static_cast<float>(tuning::kMostInflation * kBallOfUnitArea * area * std::sqrt(area));
    }

    /// Returns its area. The corners share its mass by their angles, which gives a square grid's corners their due.
    float addShell(const std::array<u32, Shell::kCorners>& points, u32 index) {
        const Vec3 first = edge(points[0], points[1]);
        const Vec3 second = edge(points[0], points[2]);
        const float base = length(first);
        const float area = 0.5F * length(cross(first, second));
        const float height = 2 * area / base;
        const float nu = def_.poissonRatio;
        Shell shell{.points = points,
                    .element = index,
                    .damping = def_.damping,
                    .inverseRest = {1 / base, -dot(first, second) / (base * base * height), 1 / height},
                    .shear = area * def_.stretchStiffness / (2 * (1 + nu)),
                    .restAngles = Vec3(0),
                    .lame = area * def_.stretchStiffness * nu / (1 - nu * nu)};
        for (u32 corner = 0; corner < 3; ++corner) {
            const u32 point = points.at(corner);
            const float cosine =
                dot(edge(point, points.at((corner + 1) % 3)), edge(point, points.at((corner + 2) % 3)));
            mesh_.masses[point] += def_.areaDensity * area * angleOf(2 * area, cosine) * (2 / kFullTurn);
        }
        if (def_.rigidity() > 0) {
            addBending(shell, area);
        }
        mesh_.shells.push_back(shell);
        return area;
    }

    void addBending(Shell& shell, float area) const {
        std::array<Vec3, 3> sides{};
        u32 freeEdges = 0;
        shell.leastArea = area;
        for (u32 i = 0; i < 3; ++i) {
            const u32 from = shell.points.at(i);
            sides.at(i) = edge(from, shell.points.at((i + 1) % 3));
            if (const u32 wing = shell.points.at(3 + i); wing == shell.points[0]) {
                freeEdges |= 1U << i;
            } else {
                shell.leastArea = min(shell.leastArea, 0.5F * length(cross(sides.at(i), edge(from, wing))));
            }
        }
        const auto entry = [&](u32 i, u32 j) {
            const float lengths = length(sides.at(i)) * length(sides.at(j));
            const float cosine = dot(sides.at(i), sides.at(j)) / lengths;
            return def_.rigidity() * lengths / (4 * area) *
                   mad(1 - def_.poissonRatio, square(cosine), def_.poissonRatio);
        };
        shell.bending = {entry(0, 0), entry(1, 1), entry(2, 2), entry(0, 1), entry(0, 2), entry(1, 2)};
        // A free edge takes the angle at which it bears no moment.
        for (u32 i = 0; i < 3; ++i) {
            const Vec3 c = shell.bending * bitsOf(1U << i);
            if (const float pivot = dot(c, bitsOf(1U << i)); (freeEdges >> i & 1U) != 0 && pivot > 0) {
                const Vec3 s = c / -pivot;
                shell.bending =
                    shell.bending + Symmetric{c.x * s.x, c.y * s.y, c.z * s.z, c.x * s.y, c.x * s.z, c.y * s.z};
            }
        }
        shell.restAngles = shell.angles(positions_.data(), 0);
    }

    void makeSolid(Object& object) {
        const float nu = def_.poissonRatio;
        const float shear = def_.modulus() / (2 * (1 + nu));
        double total = 0;
        for (std::size_t i = 0; i < def_.elementCount(); ++i) {
            const std::array<u32, 4> points = orientedTetrahedron(def_, i);
            const Axes edges{edge(points[0], points[1]), edge(points[0], points[2]), edge(points[0], points[3])};
            const float volume = determinantOf(edges) / 6;
            total += volume;
            mesh_.tetrahedra.push_back({points, scaled(transposed(crossColumns(edges, edges)), 1 / (6 * volume)),
                                        volume * shear, volume * shear * 2 * nu / (1 - 2 * nu), def_.damping});
            for (const u32 point : points) {
                mesh_.masses[point] += 0.25F * def_.density * volume;
            }
        }
        const std::vector<BoundaryFace> boundary = boundaryOf(def_);
        std::vector<u32> triangles;
        for (const BoundaryFace& face : boundary) {
            triangles.insert(triangles.end(), face.points.begin(), face.points.end());
        }
        object.kind = ElementKind::Tetrahedron;
        object.volume = static_cast<float>(total);
        object.mass = def_.density * object.volume;
        object.cell = addFaces(triangles, HalfEdges(triangles));
        object.radius = min(tuning::kSkinShare * object.cell, tuning::kMostSkin);
        constexpr float kNormOfUnitStress = 0.81649658F;  // Of the deviator, for a von Mises stress of 1.
        object.yieldStrain = def_.yieldStress ? *def_.yieldStress * kNormOfUnitStress / (2 * shear) : kFar;
        for (std::size_t i = 0; i < boundary.size(); ++i) {
            const auto [a, b, c] = boundary[i].points;
            const Vec3 normal = directionOr(cross(edge(a, b), edge(a, c)), Vec3(0));
            mesh_.primitives[i].depth = tuning::kDepthShare * dot(normal, edge(boundary[i].behind, a));
        }
    }

    /// A point within a solid gets a primitive of its own, or a crushed one could be pushed through the floor.
    void givePointsOwners() {
        std::vector<bool> isOwned(positions_.size());
        for (Primitive& primitive : mesh_.primitives) {
            for (u32 corner = 0; corner < 3; ++corner) {
                primitive.features |= isOwned[primitive.points.at(corner)] ? 0 : 1U << corner;
                isOwned[primitive.points.at(corner)] = true;
            }
        }
        for (u32 point = 0; point < isOwned.size(); ++point) {
            if (!isOwned[point]) {
                mesh_.primitives.push_back({{point, point, point}, 0, {kNone, kNone, kNone}, kNone, 1, 0});
            }
        }
    }

    void findNearestHeld() {
        std::vector<u32> reached = def_.pins;
        for (const Attachment& attachment : def_.attachments) {
            reached.insert(reached.end(), attachment.points.begin(), attachment.points.end());
        }
        for (const u32 point : reached) {
            mesh_.rest[point].nearestHeld = point;
        }
        const ListsOfPoints around = reached.empty() ? ListsOfPoints{} : primitivesOfPoints(mesh_);
        for (std::size_t next = 0; next < reached.size(); ++next) {
            const u32 from = reached[next];
            for (u32 i = around.first[from]; i < around.first[from + 1]; ++i) {
                for (const u32 point : mesh_.primitives[around.items[i]].points) {
                    if (mesh_.rest[point].nearestHeld == kNone) {
                        mesh_.rest[point].nearestHeld = mesh_.rest[from].nearestHeld;
                        reached.push_back(point);
                    }
                }
            }
        }
    }

    const DeformableDef& def_;
    std::vector<Position> positions_;
    CookedMesh mesh_;
};

}  // namespace

CookedMesh cook(const DeformableDef& def) {
    return Cook(def).run();
}

}  // namespace scree::soft
