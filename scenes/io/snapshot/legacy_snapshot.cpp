// Formats 1 to 3 hold each record as its members in a fixed order. Users have such files, so none of this may change.

#include "scenes/io/snapshot/legacy_snapshot.h"

#include "scenes/io/snapshot/shared_records.h"
#include "scree/property_table.h"

namespace scree {
namespace {

class LegacyReader {
public:
    LegacyReader(std::string_view bytes, std::uint32_t version) : bytes_(bytes), version_(version) {}

    void readWorld(Snapshot& snapshot, Scene& rest) {
        all(snapshot.physics, snapshot.step, snapshot.bodies, snapshot.ids, snapshot.freeIds, rest.emitters);
        if (version_ > 1) {
            all(snapshot.joints, snapshot.jointIds, snapshot.nextJointId, snapshot.fields, snapshot.grab, rest.script,
                rest.ending);
        }
        if (version_ > 2) {
            all(snapshot.materialPairs, snapshot.touching);
        }
        bytes_.expectEnd();
    }

private:
    template <class... Items>
    void all(Items&... items) {
        (one(items), ...);
    }

    template <class T>
    void one(T& item) {
        if constexpr (Scalar<T>) {
            bytes_(item);
        } else if constexpr (OptionalValue<T>) {
            if (next<bool>()) {
                one(item.emplace());
            }
        } else {
            auto count = next<std::uint32_t>();
            if constexpr (requires { item.reserve(0); }) {
                // A false count must not ask for much more memory than the bytes could fill.
                item.reserve(std::min<std::size_t>(count, 4 * bytes_.bytesLeft() / sizeof item[0]));
            }
            for (; count > 0; --count) {
                item.push_back({});
                one(item.back());
            }
        }
    }

    template <class T>
    T next() {
        T value{};
        one(value);
        return value;
    }

    void one(Float3& v) { all(v.x, v.y, v.z); }
    void one(Rotation& q) { all(q.x, q.y, q.z, q.w); }
    void one(Pose& pose) { all(pose.position, pose.rotation); }
    void one(BodyId& id) { all(id.index, id.generation); }
    void one(JointId& id) { all(id.serial); }
    void one(Filter& f) { all(f.groups, f.collidesWith, f.ignores); }
    void one(MaterialPair& p) { all(p.a, p.b, p.friction, p.restitution, p.staticFriction); }
    void one(ContactEvent& e) { all(e.type, e.bodyA, e.bodyB, e.point, e.normal, e.impulse); }
    void one(PhysicsSettings& p) { all(p.gravity, p.timestep, p.substeps, p.sleep); }
    void one(Model::Vertex& v) { all(v.position, v.normal, v.colour); }
    void one(JointLimit& l) { all(l.angular, l.axes, l.min, l.max, l.stiffness, l.damping); }
    void one(Ball& b) { all(b.centre, b.radius); }
    void one(FieldDef& f) { all(f.type, f.reach, f.strength, f.direction); }
    void one(Grab& g) { all(g.body, g.point, g.target); }
    void one(Ending& e) { all(e.step, e.hash); }
    void one(Cue& cue) {
        all(cue.step);
        cue.action = nextAction();
    }

    void one(Material& m) {
        all(m.friction, m.staticFriction, m.restitution, m.frictionCombine, m.restitutionCombine);
        if (version_ > 2) {
            all(m.id);
        }
    }

    void one(std::shared_ptr<const Geometry>& geometry) {
        geometry = shapes_.read(bytes_, [&] {
            ShapeSource s;
            all(s.type, s.radius, s.topRadius, s.halfHeight, s.points, s.triangles, s.heights, s.columns, s.spacing,
                s.children);
            return makeShape(std::move(s)).geometry;
        });
    }

    void one(std::shared_ptr<const Model>& model) {
        model = models_.read(bytes_, [&] {
            auto made = std::make_shared<Model>();
            all(made->vertices, made->triangles);
            validate(*made);
            return made;
        });
    }

    void one(ChildShape& c) {
        all(c.shape.type, c.shape.halfExtents, c.shape.radius, c.shape.halfHeight, c.shape.geometry, c.pose, c.material,
            c.filter, c.trigger);
    }

    void one(BodyDef& b) {
        all(b.shape.type, b.motion, b.shape.halfExtents, b.shape.radius, b.shape.halfHeight, b.position, b.rotation,
            b.velocity, b.angularVelocity, b.surfaceVelocity, b.density, b.friction, b.restitution, b.colour);
        if (const bool endsHere = version_ == 1 || next<bool>(); !endsHere) {
            all(b.shape.geometry, b.model, b.finish, b.frozen, b.staticFriction, b.frictionCombine,
                b.restitutionCombine, b.filter, b.trigger, b.gravityFactor, b.linearDamping, b.angularDamping, b.mass,
                b.centreOfMass, b.inertia, b.inertiaRotation);
            if (version_ > 2) {
                all(b.materialId, b.events);
            }
        }
        b.finish = wasDrawnAsOutline(b) ? Finish::Outline : b.finish;
    }

    /// These formats had no outline finish. A tall static wall without a colour stood for one.
    static bool wasDrawnAsOutline(const BodyDef& body) {
        const Float3 half = body.shape.halfExtents;
        const auto [thickness, width] = std::minmax(half.x, half.z);
        return body.shape.type == ShapeType::Box && body.motion == Motion::Static && body.colour == 0 && !body.model &&
               !body.trigger && half.y > 6 && half.y > 4 * thickness && width > 3 * thickness;
    }

    void one(JointDrive& d) {
        all(d.angular, d.axis, d.position, d.velocity, d.stiffness, d.damping, d.maxForce, d.byAcceleration);
    }

    void one(JointDef& j) {
        all(j.bodyA, j.bodyB, j.frameA, j.frameB, j.limits, j.drives, j.breakForce, j.breakTorque, j.collide, j.broken);
    }

    void one(EmitterDef& e) {
        all(e.centre, e.radius, e.bodiesPerSecond, e.limit, e.seed, e.steps, e.emitted, e.due, e.bodies);
    }

    /// The items in braces are evaluated from left to right.
    Action nextAction() {
        switch (next<std::uint8_t>()) {
            case 0:
                return AddBodies{next<std::vector<BodyDef>>(), next<std::vector<JointDef>>()};
            case 1:
                return EraseWithin{next<Ball>()};
            case 2:
                return FreezeWithin{next<Ball>(), next<bool>()};
            case 3:
                return Blast{next<Ball>(), next<float>()};
            case 4:
                return SetFields{next<std::vector<FieldDef>>()};
            case 5:
                return SetGrab{next<std::optional<Grab>>()};
            case 6:
                return next<PhysicsSettings>();
            case 7:
                return ChangeBody{next<BodyId>(), next<BodyDef>()};
            case 8:
                return RemoveBody{next<BodyId>()};
            case 9:
                return SetEmitters{{next<EmitterDef>()}};
            default:
                throw InputError("it is damaged: it holds an unknown action");
        }
    }

    ByteReader bytes_;
    std::uint32_t version_;
    SharedRecords<Geometry> shapes_;
    SharedRecords<Model> models_;
};

}  // namespace

void readLegacyWorld(std::string_view bytes, std::uint32_t version, Snapshot& snapshot, Scene& rest) {
    LegacyReader(bytes, version).readWorld(snapshot, rest);
}

}  // namespace scree
