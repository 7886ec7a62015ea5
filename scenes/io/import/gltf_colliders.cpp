#include "scenes/io/import/gltf_colliders.h"

#include <fmt/format.h>

#include <algorithm>
#include "exec/math.h"
#include "scenes/io/import/mesh_files.h"
#include "scenes/io/json/json_values.h"
#include "scenes/io/spelling.h"

namespace scree {
namespace {

constexpr float kLeastSize = 1e-4F;

glm::dmat4 matrixOf(const Pose& pose) {
    glm::dmat4 matrix = glm::mat4_cast(glm::normalize(glm::dquat(toQuat(pose.rotation))));
    matrix[3] = glm::dvec4(toVec3(pose.position), 1);
    return matrix;
}

/// A cache key. It is rounded so that rounding errors in a transform do not stop two nodes from sharing a shape.
std::string keyOf(const glm::dmat4& matrix) {
    std::string key;
    for (int i = 0; i < 16; ++i) {
        key += fmt::format("{} ", std::round(matrix[i / 4][i % 4] * 1e5) + 0.0);
    }
    return key;
}

void appendTransformed(Model& whole, Model piece, const glm::dmat4& transform) {
    const glm::dmat3 m(transform);
    const double handedness = glm::determinant(m) < 0 ? -1 : 1;
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    for (Model::Vertex& vertex : piece.vertices) {
        vertex.position = toFloat3(glm::dvec3(transform * glm::dvec4(toVec3(vertex.position), 1)));
        vertex.normal = toFloat3(directionOr(cofactors * glm::dvec3(toVec3(vertex.normal)) * handedness, Vec3(0)));
    }
    for (std::size_t i = 0; handedness < 0 && i < piece.triangles.size(); i += 3) {
        std::swap(piece.triangles[i], piece.triangles[i + 1]);
    }
    whole.append(piece, {});
}

Material materialOf(const GltfValue& json) {
    constexpr float kUsualFriction = 0.6F;
    Material material{json["dynamicFriction"].numberOr(kUsualFriction), json["staticFriction"].numberOr(kUsualFriction),
                      min(json["restitution"].numberOr(0), 1.0F)};  // glTF allows a bounce to gain energy.
    if (material.staticFriction == material.friction) {
        material.staticFriction.reset();
    }
    readIfGiven(json["frictionCombine"].field(), material.frictionCombine);
    readIfGiven(json["restitutionCombine"].field(), material.restitutionCombine);
    return material;
}

ShapeDef planeShape(const GltfValue& plane, Vec3 scale, bool standsAlone) {
    if (standsAlone && !plane["sizeX"] && !plane["sizeZ"] && !plane["doubleSided"].flag()) {
        return ShapeDef::plane();
    }
    constexpr float kWide = 2000;
    const float x = plane["sizeX"].numberOr(kWide) * scale.x / 2;
    const float z = plane["sizeZ"].numberOr(kWide) * scale.z / 2;
    return makeMesh({{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {0, 1, 2, 0, 2, 3});
}

ShapeDef roundShape(std::string_view type, const GltfValue& size, float across, float along) {
    if (type == "sphere") {
        return ShapeDef::sphere(size["radius"].numberOr(0.5F) * across);
    }
    const float usual = size["radius"].numberOr(0.25F);
    const float bottom = size["radiusBottom"].numberOr(usual) * across;
    const float top = size["radiusTop"].numberOr(usual) * across;
    const float half = size["height"].numberOr(0.5F) * along / 2;
    if (type == "capsule") {
        return bottom == top ? ShapeDef::capsule(top, half) : makeTaperedCapsule(bottom, top, half);
    }
    return bottom == top ? makeCylinder(top, half) : makeCone(bottom, half, top);
}

bool isIdentity(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return length(toVec3(pose.position)) < 1e-5F && length({x, y, z}) < 1e-6F;
}

}  // namespace

Model GltfColliders::join(const PlacedMeshes& pieces) {
    for (const auto& [mesh, transform] : pieces) {
        file_.requireRoom(mesh->vertices.size() + mesh->triangles.size());
    }
    Model whole;
    for (const auto& [mesh, transform] : pieces) {
        appendTransformed(whole, *mesh, transform);
    }
    return whole;
}

ShapeDef GltfColliders::implicitShape(const GltfValue& shape, glm::dvec3 exactScale) {
    const Vec3 scale(exactScale);
    const std::string_view type = shape["type"].text();
    const GltfValue size = shape[type];
    if (type == "box") {
        Float3 extents{1, 1, 1};
        readIfGiven(size["size"].field(), extents);
        validate(BodyDef{.shape = ShapeDef::box(extents)});
        return ShapeDef::box(toFloat3(max(toVec3(extents) * scale * 0.5F, Vec3(kLeastSize))));
    }
    if (type == "mesh" || type == "trimesh" || type == "convex") {  // Drafts of the extension had these.
        return meshShape(size, type == "convex" || size["convexHull"].flag(),
                         glm::dmat4(glm::dmat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z)));
    }
    if (type != "sphere" && type != "capsule" && type != "cylinder") {
        throw InputError(fmt::format("a shape has the unknown type \"{}\"", excerpt(type)));
    }
    const auto isNear = [](float a, float b) { return abs(a - b) <= 1e-4F * a; };
    if (isNear(scale.x, scale.z) && (type == "cylinder" || isNear(scale.x, scale.y))) {
        return roundShape(type, size, scale.x, scale.y);
    }
    file_.warn("a round shape is scaled unevenly, and collides as a hull");
    const ShapeDef unscaled = roundShape(type, size, 1, 1);
    validate(BodyDef{.shape = unscaled});
    std::vector<Float3> points = pointsOf(*scree::modelOf(unscaled));
    std::ranges::transform(points, points.begin(), [&](Float3 point) { return toFloat3(toVec3(point) * scale); });
    return makeHull(std::move(points));
}

ShapeDef GltfColliders::meshShape(const GltfValue& geometry, bool asHull, const glm::dmat4& transform) {
    PlacedMeshes pieces;
    if (const GltfValue mesh = geometry["mesh"]) {
        pieces.emplace_back(&file_.meshOf(mesh.indexBelow(file_.model.meshes.size())), transform);
    } else if (!geometry["node"]) {
        throw InputError(R"(a collider names no "shape", "node" or "mesh")");
    } else {
        std::vector<std::pair<std::size_t, glm::dmat4>> waiting{
            {geometry["node"].indexBelow(file_.nodes.size()), transform}};
        while (!waiting.empty()) {
            const auto [index, placed] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = file_.model.nodes[index];
            if (node.mesh >= 0) {
                pieces.emplace_back(&file_.meshOf(node.mesh, node.weights), placed);
            }
            for (const int child : node.children) {
                waiting.emplace_back(child, placed * file_.nodes[child].local);
            }
        }
    }
    const Model whole = join(pieces);
    if (whole.vertices.empty()) {
        throw InputError("a collider names a node or a mesh that has no vertices");
    }
    return asHull ? makeHull(pointsOf(whole)) : makeMesh(pointsOf(whole), whole.triangles);
}

/// Each collision system gets a group. Group 0 is for colliders that name none.
Filter GltfColliders::filterOf(const GltfValue& json) {
    const auto maskOf = [&](const GltfValue& names, std::uint64_t otherwise) {
        std::uint64_t mask = 0;
        for (const GltfValue& name : names.items()) {
            if (!systems_.contains(name.text()) && systems_.size() == 63) {
                throw InputError("it names more collision systems than the limit of 63");
            }
            mask |= systems_.try_emplace(name.text(), std::uint64_t{2} << systems_.size()).first->second;
        }
        return mask == 0 ? otherwise : mask;
    };
    const Filter usual;
    return {maskOf(json["collisionSystems"], usual.groups), maskOf(json["collideWithSystems"], usual.collidesWith),
            maskOf(json["notCollideWithSystems"], usual.ignores)};
}

std::optional<ChildShape> GltfColliders::childOf(const GltfValue& collider, std::size_t index, const Pose& frame,
                                                 bool isAlone) {
    const GltfNode& node = file_.nodes[index];
    // A trigger that only lists other nodes has no shape of its own.
    if (!collider || collider["nodes"] || node.scale == glm::dvec3(0)) {
        return std::nullopt;
    }
    const GltfValue geometry = collider["geometry"] ? collider["geometry"] : collider;
    ChildShape child;
    child.pose = relativePose(frame, node.pose);
    const glm::dmat4 stretch = glm::inverse(matrixOf(node.pose)) * node.world;
    const GltfValue implicit = geometry["shape"] ? file_.shapes.at(geometry["shape"]) : GltfValue();
    if (implicit["type"].text() == "plane") {
        child.shape = planeShape(implicit["plane"], node.scale,
                                 isAlone && !(node.physics["trigger"] && node.physics["collider"]));
    } else {
        const std::string key = geometry.field().value().json() + keyOf(glm::dmat4(glm::dmat3(stretch)));
        if (!shapes_.contains(key)) {
            shapes_[key] = implicit
                               ? implicitShape(implicit, node.scale)
                               : meshShape(geometry, geometry["convexHull"].flag(), glm::dmat4(glm::dmat3(stretch)));
        }
        child.shape = shapes_.at(key);
    }
    if (const GltfValue material = collider["physicsMaterial"]) {
        child.material = materialOf(file_.physics["physicsMaterials"].at(material));
    }
    if (const GltfValue filter = collider["collisionFilter"]) {
        const GltfValue json = file_.physics["collisionFilters"].at(filter);
        const JsonValue* key = json.field().value().value;
        child.filter = filters_.contains(key) ? filters_.at(key) : filters_.emplace(key, filterOf(json)).first->second;
    }
    return child;
}

std::shared_ptr<const Model> GltfColliders::modelOf(std::span<const std::size_t> nodes, const Pose& frame) {
    const glm::dmat4 toFrame = glm::inverse(matrixOf(frame));
    PlacedMeshes pieces;
    std::string key;
    for (const std::size_t index : nodes) {
        if (const tinygltf::Node& node = file_.model.nodes[index]; node.mesh >= 0) {
            pieces.emplace_back(&file_.meshOf(node.mesh, node.weights), toFrame * file_.nodes[index].world);
            key += fmt::format("{} {}", fmt::ptr(pieces.back().first), keyOf(pieces.back().second));
        }
    }
    std::shared_ptr<const Model>& known = models_[key];
    if (!known && !pieces.empty()) {
        Model whole = join(pieces);
        validate(whole);
        known = std::make_shared<const Model>(std::move(whole));
    }
    return known;
}

void GltfColliders::addShapeAndModel(BodyDef& body, std::span<const std::size_t> nodes) {
    std::vector<ChildShape> children;
    for (const std::size_t node : nodes) {
        for (const char* role : {"collider", "trigger"}) {
            if (std::optional<ChildShape> child = childOf(file_.nodes[node].physics[role], node, body.pose(),
                                                          body.motion != Motion::Dynamic && nodes.size() == 1)) {
                child->trigger = role[0] == 't';
                children.push_back(std::move(*child));
            }
        }
    }
    if (children.size() == 1 && isIdentity(children[0].pose)) {
        body.shape = children[0].shape;
        body.setMaterial(children[0].material.value_or(Material{}));
        body.filter = children[0].filter.value_or(Filter{});
        body.trigger = children[0].trigger;
    } else {
        body.shape = makeCompound(std::move(children));
    }
    body.model = body.shape.type == ShapeType::Plane ? nullptr : modelOf(nodes, body.pose());
}

}  // namespace scree
