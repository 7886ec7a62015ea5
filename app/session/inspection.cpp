#include "app/session/inspection.h"

#include <algorithm>
#include <array>
#include <set>

#include "app/session/debug_lines.h"
#include "scenes/model/deformable_parts.h"
#include "scree/shapes.h"

namespace scree {
namespace {

// An overlay with more lines than these give cannot be read.
constexpr u32 kMostContacts = 800;
constexpr u32 kMostBoxes = 80;

Vec3 middleOf(const Bounds& bounds) {
    return 0.5F * (toVec3(bounds.low) + toVec3(bounds.high));
}

void appendContacts(std::vector<Line>& lines, std::span<const ContactInfo> contacts, float size, bool bySolverColour) {
    float mean = 0;
    for (const ContactInfo& contact : contacts) {
        mean += contact.force / static_cast<float>(contacts.size());
    }
    for (const ContactInfo& contact : contacts) {
        const Vec3 point = toVec3(contact.point);
        const float share = sqrt(contact.force / (4 * mean));
        const u32 colour =
            0xFF000000U | (bySolverColour ? numberColour(contact.colour) : heatColour(0.3F + 0.7F * share));
        const Vec3 normal = toVec3(contact.normal) * (size * clamp(share, 0.3F, 1.0F));
        lines.push_back({bySolverColour ? point - 0.5F * normal : point, colour,
                         point + (bySolverColour ? 0.5F : 1.0F) * normal, bySolverColour ? 3.0F : 1.5F});
        lines.push_back({point, bySolverColour ? colour : 0xFFFFFFFFU, point, 4});
    }
}

void appendCells(std::vector<Line>& lines, std::span<const GridBounds> boxes) {
    std::set<std::array<float, 4>> cells;
    for (const auto& [bounds, width] : boxes) {
        for (u32 corner = 0; corner < 8; ++corner) {
            const Vec3 cell = glm::floor(glm::mix(toVec3(bounds.low), toVec3(bounds.high), bitsOf(corner)) / width);
            if (cells.insert({cell.x, cell.y, cell.z, width}).second) {
                appendBox(lines, cell * width, (cell + 1.0F) * width, 0x9058D6FFU);
            }
        }
    }
}

void appendOverlays(World& world, const InspectionRequest& request, Vec3 focus, std::vector<Line>& lines) {
    const Overlays& wanted = request.overlays;
    const Ball near{toFloat3(focus), length(focus - toVec3(request.viewAxis.origin)) + 1};
    const auto isCut = [&](Vec3 point) { return request.cut && dot(point, request.cut->normal) > request.cut->offset; };
    std::vector<GridBounds> boxes = world.boundsWithin(near, kMostBoxes);
    // Normals are drawn about as long as the median body is wide.
    std::vector<float> sizes{1};
    for (const GridBounds& box : boxes) {
        sizes.push_back(0.6F * smallest(toVec3(box.bounds.high) - toVec3(box.bounds.low)));
    }
    std::ranges::sort(sizes);
    std::erase_if(boxes, [&](const GridBounds& box) { return isCut(middleOf(box.bounds)); });
    if (wanted.cells) {
        appendCells(lines, boxes);
    }
    for (const GridBounds& box : wanted.bounds ? boxes : std::span<GridBounds>()) {
        appendBox(lines, toVec3(box.bounds.low), toVec3(box.bounds.high), 0xB08CF59AU);
    }
    if (wanted.contacts || wanted.solverColours) {
        std::vector<ContactInfo> contacts = world.contactsWithin(near, kMostContacts);
        std::erase_if(contacts, [&](const ContactInfo& contact) { return isCut(toVec3(contact.point)); });
        appendContacts(lines, contacts, sizes[sizes.size() / 2], wanted.solverColours);
    }
}

}  // namespace

std::optional<Vec3> Inspection::focus() const {
    if (inspected) {
        return toVec3(inspected->body.position);
    }
    return deformable ? std::optional(middleOf(deformable->bounds)) : std::nullopt;
}

std::optional<InspectedDeformable> Inspector::inspectDeformable(World& world, DeformableId id) {
    if (!world.contains(id)) {
        return std::nullopt;
    }
    if (ration_.isDue() || std::ranges::count(readings_, id, &DeformableReading::id) == 0) {
        readings_ = ration_.spend([&] { return world.readDeformables(); });
    }
    const auto reading = std::ranges::find(readings_, id, &DeformableReading::id);
    const DeformableDef& definition = world.definitionOf(id);
    Vec3 low(kUnlimited);
    Vec3 high(-kUnlimited);
    for (const PointState& point : world.readPoints(id)) {
        low = min(low, toVec3(point.position) - marginOf(definition));
        high = max(high, toVec3(point.position) + marginOf(definition));
    }
    return InspectedDeformable{
        *reading, settingsOf(definition), definition.elementCount(), {toFloat3(low), toFloat3(high)}};
}

Inspection Inspector::inspect(World& world, const InspectionRequest& request) {
    Inspection inspection{.asked = request.selected};
    world.awaitSteps();
    if (const std::optional<DeformableId> id = idAs<DeformableId>(request.selected)) {
        inspection.deformable = inspectDeformable(world, *id);
    }
    if (const BodyId id = idAs<BodyId>(request.selected).value_or(kNoBody); world.contains(id)) {
        const BodyDef body = world.describeBodies({&id, 1})[0];
        const InspectedBody& seen =
            inspection.inspected.emplace(InspectedBody{id, body, massOf(body).mass, world.contactsOf(id)});
        appendContacts(inspection.lines,
                       std::span(seen.contacts).first(std::min<std::size_t>(seen.contacts.size(), kMostContacts)),
                       std::min(boundOf(body.shape), 1.0F), false);
    }
    if (const std::optional<Grab> grab = world.grab()) {
        const Pose held = composePoses(world.describeBodies({&grab->body, 1})[0].pose(), {grab->point, {}});
        inspection.spring = {toVec3(held.position), toVec3(grab->target)};
    }
    if (const std::optional<PointGrab> grab = world.pointGrab()) {
        inspection.spring = {toVec3(world.readPoints(grab->deformable).at(grab->point).position), toVec3(grab->target)};
    }
    if (request.pointer) {
        inspection.underPointer = request.stopsAtFluid ? pickSurface(world, *request.pointer, request.cut).solid
                                                       : pick(world, *request.pointer, request.cut).solid;
    }
    if (request.overlays != Overlays{}) {
        const std::optional<RayHit> ahead = pick(world, request.viewAxis, request.cut).solid;
        const Vec3 focus = inspection.focus().value_or(toVec3(ahead ? ahead->point : request.viewAxis.origin));
        appendOverlays(world, request, focus, inspection.lines);
    }
    return inspection;
}

}  // namespace scree
