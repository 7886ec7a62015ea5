#include "app/sandbox/building/editor.h"

namespace scree {
namespace {

/// A domino must reach the next as it falls. Other things get a small gap.
float usualDrawSpacing(const Placeable& placeable, bool isDomino) {
    const Vec3 size = 2.0F * boxAround(placeable.scene, everythingIn(placeable.scene)).half;
    return isDomino ? 0.55F * size.y : max(1.1F * size.z, 0.01F);
}

}  // namespace

void BuildSettings::choose(const StockOrder& wanted) {
    placeable = Placeable::from(wanted);
    if (!partName.empty() || wanted.stock != order.stock || wanted.size != order.size) {
        drawSpacing = usualDrawSpacing(placeable, wanted.stock == Stock::Domino);
    }
    order = wanted;
    partName.clear();
}

void BuildSettings::choose(Placeable part, std::string name) {
    if (everythingIn(part.scene).empty()) {
        throw InputError(name + " has nothing to place");
    }
    placeable = std::move(part);
    partName = std::move(name);
    drawSpacing = usualDrawSpacing(placeable, false);
    tool = BuildTool::Place;
    yaw = 0;
}

const OrientedBox& Editor::selectedBox() {
    if (std::exchange(boxChanges_, document.changes()) != document.changes()) {
        box_ = boxAround(document.scene(), document.selection());
    }
    return box_;
}

}  // namespace scree
