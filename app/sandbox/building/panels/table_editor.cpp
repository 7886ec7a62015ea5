#include "app/sandbox/building/panels/table_editor.h"

#include "app/session/scope_exit.h"
#include "scenes/edit/extents.h"

namespace scree {
namespace {

/// A shape of another type, about as large.
ShapeDef shapeLike(const ShapeDef& shape, ShapeType type) {
    const auto [low, high] = boundsOf(shape);
    const Vec3 half = shape.type == ShapeType::Plane ? Vec3(0.5F) : max(0.5F * (high - low), Vec3(1e-3F));
    switch (type) {
        case ShapeType::Plane:
            return ShapeDef::plane();
        case ShapeType::Box:
            return ShapeDef::box(toFloat3(half));
        case ShapeType::Sphere:
            return ShapeDef::sphere(half.y);
        case ShapeType::Capsule:
            return ShapeDef::capsule(half.x, max(half.y - half.x, 0.0F));
        case ShapeType::Cylinder:
            return makeCylinder(half.x, half.y);
        case ShapeType::Cone:
            return makeCone(half.x, half.y);
        default:
            return makeTaperedCapsule(half.x, half.x / 2, half.y);
    }
}

}  // namespace

bool TableEditor::edit(const Property& row, ShapeDef& shape) const {
    return inSection(
        row, fmt::format("Shape: {}###Shape", kShapeNames.at(static_cast<std::size_t>(shape.type))), false, [&] {
            // The later types are made from points or parts, which a list cannot choose.
            if (ShapeType type = shape.type;
                choose("Type", type, std::span(kShapeNames).first(static_cast<std::size_t>(ShapeType::Hull)))) {
                shape = shapeLike(shape, type);
                return true;
            }
            const ShapeSource* source = sourceOf(shape);
            if (source == nullptr) {
                return editRows(shape, {"type"});
            }
            // A large mesh is copied only when one of its settings has changed.
            std::optional<ShapeSource> changed;
            forEachProperty<ShapeSource>([&]<class Value>(const MemberProperty<ShapeSource, Value>& own) {
                if (!isShown(own, *source) || own.key == "type") {
                    return;
                }
                if constexpr (ListValue<Value>) {
                    showCount(own, (source->*own.member).size());
                } else if (Value value = source->*own.member; edit(own, value)) {
                    changed.emplace(*source).*own.member = value;
                }
            });
            if (changed) {
                shape = makeShape(std::move(*changed));
            }
            return changed.has_value();
        });
}

bool TableEditor::edit(const Property& row, FluidId& id) const {
    const auto label = [&](u32 place) {
        return place < scene_.fluids.size() ? labelOf(scene_, {ItemType::Fluid, place}) : "";
    };
    const u32 before = id.serial;
    showReference(row, label(id.serial));
    for (u32 place = 0; place < scene_.fluids.size() && scene_.fluids.size() > 1; ++place) {
        id.serial = listItem(label(place), place, place == before) ? place : id.serial;
    }
    return id.serial != before;
}

bool TableEditor::edit(const Property& /*row*/, std::shared_ptr<const Model>& model) {
    const bool removes =
        model &&
        button(fmt::format("Remove its model of {} triangles###model", grouped(model->triangles.size() / 3)).c_str());
    model = removes ? nullptr : model;
    return removes;
}

void TableEditor::showCount(const Property& row, std::size_t count) {
    const std::size_t each =
        row.notation == Notation::Tetrahedra
            ? 4
            : (row.notation == Notation::Triangles ? 3 : (row.notation == Notation::Pairs ? 2 : 1));
    if (count > 0) {
        labelledValue(labelOf(row), grouped(count / each));
    }
}

void TableEditor::showReference(const Property& row, const std::string& name) {
    labelledValue(labelOf(row), name);
}

bool TableEditor::inSection(const Property& row, const std::string& label, bool startsOpen,
                            const std::function<bool()>& drawContents) {
    const bool isOpen = ImGui::TreeNodeEx(label.c_str(), startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    nameLastWidget(idOfLabel(label));
    tooltip(row.meaning);
    if (!isOpen) {
        return false;
    }
    const ScopeExit pop([] { ImGui::TreePop(); });
    return drawContents();
}

}  // namespace scree
