#pragma once

// How each record lies in a snapshot file, as docs/formats.md gives it. One function both writes and reads a record.
// Files in the wild depend on these: never change one in place, but add to it under a new version.

#include <map>

#include "scenes/io/snapshot/byte_stream.h"
#include "scree/actions.h"
#include "scree/events.h"
#include "scree/shapes.h"

namespace scree {

/// A shared shape or model is written where it first occurs, and by its number from then on. Zero is none.
class RecordWriter : public ByteWriter {
public:
    explicit RecordWriter(std::uint32_t formatVersion) : version(formatVersion) {}

    template <class T, class Each>
    void optional(const std::optional<T>& item, const Each& each) {
        (*this)(item.has_value());
        if (item) {
            each(*item);
        }
    }

    template <class... T, class Each>
    void choice(const std::variant<T...>& item, const Each& each) {
        (*this)(static_cast<std::uint8_t>(item.index()));
        std::visit(each, item);
    }

    void geometry(const ShapeDef& shape);
    void model(const std::shared_ptr<const Model>& model);

    const std::uint32_t version;

private:
    /// Writes the number, and says whether the contents must follow.
    bool introduce(std::map<const void*, std::uint32_t>& known, const void* item);

    std::map<const void*, std::uint32_t> shapes_, models_;
};

class RecordReader : public ByteReader {
public:
    RecordReader(std::string_view bytes, std::uint32_t formatVersion) : ByteReader(bytes), version(formatVersion) {}

    template <class T, class Each>
    void optional(std::optional<T>& item, const Each& each) {
        bool present = false;
        (*this)(present);
        if (present) {
            each(item.emplace());
        }
    }

    template <class... T, class Each>
    void choice(std::variant<T...>& item, const Each& each) {
        std::uint8_t index = 0;
        (*this)(index);
        if (index >= sizeof...(T)) {
            throw InputError("it is damaged: it holds an unknown action");
        }
        ((index-- == 0 ? each(item.template emplace<T>()) : void()), ...);
    }

    void geometry(ShapeDef& shape);
    void model(std::shared_ptr<const Model>& model);

    const std::uint32_t version;

private:
    template <class T, class Read>
    void recall(std::vector<std::shared_ptr<const T>>& known, std::shared_ptr<const T>& item, const Read& read);

    std::vector<std::shared_ptr<const Geometry>> shapes_;
    std::vector<std::shared_ptr<const Model>> models_;
    std::uint32_t depth_ = 0;
};

/// A record of this type, which is const when it is being written.
template <class Given, class Type>
concept RecordOf = std::is_same_v<std::remove_const_t<Given>, Type>;

/// Lays out records and numbers in order. Found by its stream, wherever the record's own function stands.
template <class Stream, class... Items>
void layOutAll(Stream& stream, Items&... items) {
    const auto one = [&]<class Item>(Item& item) {
        const auto each = [&](auto& inner) { layOutAll(stream, inner); };
        if constexpr (Scalar<std::remove_const_t<Item>>) {
            stream(item);
        } else if constexpr (requires { item.has_value(); }) {
            stream.optional(item, each);
        } else if constexpr (requires { item.valueless_by_exception(); }) {
            stream.choice(item, each);
        } else if constexpr (requires { item.begin(); }) {
            stream.list(item, each);
        } else {
            layOut(stream, item);
        }
    };
    (one(items), ...);
}

void layOut(auto& s, RecordOf<Float3> auto& v) {
    s(v.x, v.y, v.z);
}
void layOut(auto& s, RecordOf<Rotation> auto& q) {
    s(q.x, q.y, q.z, q.w);
}
void layOut(auto& s, RecordOf<Pose> auto& pose) {
    layOutAll(s, pose.position, pose.rotation);
}
void layOut(auto& s, RecordOf<BodyId> auto& id) {
    s(id.index, id.generation);
}
void layOut(auto& s, RecordOf<JointId> auto& id) {
    s(id.serial);
}
void layOut(auto& s, RecordOf<Filter> auto& f) {
    s(f.groups, f.collidesWith, f.ignores);
}
void layOut(auto& s, RecordOf<Material> auto& m) {
    layOutAll(s, m.friction, m.staticFriction, m.restitution, m.frictionCombine, m.restitutionCombine);
    if (s.version > 2) {
        s(m.id);
    }
}
void layOut(auto& s, RecordOf<MaterialPair> auto& p) {
    layOutAll(s, p.a, p.b, p.friction, p.restitution, p.staticFriction);
}
void layOut(auto& s, RecordOf<ContactEvent> auto& e) {
    layOutAll(s, e.type, e.bodyA, e.bodyB, e.point, e.normal, e.impulse);
}
void layOut(auto& s, RecordOf<PhysicsSettings> auto& p) {
    layOutAll(s, p.gravity, p.timestep, p.substeps, p.sleep);
}
void layOut(auto& s, RecordOf<Model::Vertex> auto& v) {
    layOutAll(s, v.position, v.normal, v.colour);
}

void layOut(auto& s, RecordOf<ChildShape> auto& c) {
    layOutAll(s, c.shape.type, c.shape.halfExtents, c.shape.radius, c.shape.halfHeight);
    s.geometry(c.shape);
    layOutAll(s, c.pose, c.material, c.filter, c.trigger);
}

void layOut(auto& s, RecordOf<ShapeSource> auto& o) {
    layOutAll(s, o.type, o.radius, o.topRadius, o.halfHeight, o.points, o.triangles, o.heights, o.columns, o.spacing,
              o.children);
}

/// Whether version 1 could hold all of it.
bool isPlain(const BodyDef& body);

void layOut(auto& s, RecordOf<BodyDef> auto& b) {
    layOutAll(s, b.shape.type, b.motion, b.shape.halfExtents, b.shape.radius, b.shape.halfHeight, b.position,
              b.rotation, b.velocity, b.angularVelocity, b.surfaceVelocity, b.density, b.friction, b.restitution,
              b.colour);
    bool plain = s.version == 1 || isPlain(b);
    if (s.version > 1) {
        s(plain);
    }
    if (!plain) {
        s.geometry(b.shape);
        s.model(b.model);
        layOutAll(s, b.finish, b.frozen, b.staticFriction, b.frictionCombine, b.restitutionCombine, b.filter, b.trigger,
                  b.gravityFactor, b.linearDamping, b.angularDamping, b.mass, b.centreOfMass, b.inertia,
                  b.inertiaRotation);
    }
    if (!plain && s.version > 2) {
        s(b.materialId, b.events);
    }
}

void layOut(auto& s, RecordOf<JointLimit> auto& l) {
    s(l.angular, l.axes, l.min, l.max, l.stiffness, l.damping);
}
void layOut(auto& s, RecordOf<JointDrive> auto& d) {
    s(d.angular, d.axis, d.position, d.velocity, d.stiffness, d.damping, d.maxForce, d.byAcceleration);
}
void layOut(auto& s, RecordOf<JointDef> auto& j) {
    layOutAll(s, j.bodyA, j.bodyB, j.frameA, j.frameB, j.limits, j.drives, j.breakForce, j.breakTorque, j.collide,
              j.broken);
}
void layOut(auto& s, RecordOf<Ball> auto& b) {
    layOutAll(s, b.centre, b.radius);
}
void layOut(auto& s, RecordOf<FieldDef> auto& f) {
    layOutAll(s, f.type, f.reach, f.strength, f.direction);
}
void layOut(auto& s, RecordOf<Grab> auto& g) {
    layOutAll(s, g.body, g.point, g.target);
}
void layOut(auto& s, RecordOf<EmitterDef> auto& r) {
    layOutAll(s, r.centre, r.radius, r.bodiesPerSecond, r.limit, r.seed, r.steps, r.emitted, r.due, r.bodies);
}
void layOut(auto& s, RecordOf<SetEmitters> auto& a) {
    if constexpr (requires { a.emitters.clear(); }) {
        a.emitters.resize(1);
    }
    layOutAll(s, a.emitters.at(0));
}

void layOut(auto& s, RecordOf<AddBodies> auto& a) {
    layOutAll(s, a.bodies, a.joints);
}
void layOut(auto& s, RecordOf<EraseWithin> auto& a) {
    layOutAll(s, a.ball);
}
void layOut(auto& s, RecordOf<FreezeWithin> auto& a) {
    layOutAll(s, a.ball, a.frozen);
}
void layOut(auto& s, RecordOf<Blast> auto& a) {
    layOutAll(s, a.reach, a.speed);
}
void layOut(auto& s, RecordOf<SetFields> auto& a) {
    layOutAll(s, a.fields);
}
void layOut(auto& s, RecordOf<SetGrab> auto& a) {
    layOutAll(s, a.grab);
}
void layOut(auto& s, RecordOf<ChangeBody> auto& a) {
    layOutAll(s, a.id, a.body);
}
void layOut(auto& s, RecordOf<RemoveBody> auto& a) {
    layOutAll(s, a.id);
}
void layOut(auto& s, RecordOf<Cue> auto& cue) {
    layOutAll(s, cue.step, cue.action);
}

}  // namespace scree
