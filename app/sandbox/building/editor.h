#pragma once

// The state of the build mode. It belongs to the render thread.

#include "app/editor/stock.h"
#include "scenes/edit/document.h"
#include "scenes/edit/extents.h"

namespace scree {

enum class BuildTool : std::uint8_t { Move, Turn, Resize, Place, Draw, Join, Pin, Attach };

/// What the user has chosen for building. It outlasts a document.
struct BuildSettings {
    BuildTool tool = BuildTool::Move;
    StockOrder order = usualOrder(Stock::Box, 1, 0.05F);
    /// What Place and Draw put down. It follows `order`, unless it is a part, a model or what was pasted.
    Placeable placeable = Placeable::from(order);
    std::string partName{};  ///< Empty while it follows `order`.
    float yaw = 0;
    float drawSpacing = 1.5F;
    Connection connection = Connection::Hinge;

    bool snaps = true;
    float gridStep = 0.1F;
    float degreesStep = 15;

    void choose(const StockOrder& wanted);
    void choose(Placeable part, std::string name);
};

/// A document, with what the window knows of it.
class Editor {
public:
    explicit Editor(Document opened) : document(std::move(opened)) {}

    [[nodiscard]] bool isModified() const { return savedRevision != document.revision(); }
    /// Around the selection. It is worked out once for each change.
    const OrientedBox& selectedBox();

    Document document;
    std::string title;
    std::string path;                                ///< What Ctrl+S saves to without asking. It may be empty.
    std::optional<std::uint64_t> savedRevision = 0;  ///< None if no file has any.
    std::uint64_t autosavedRevision = 0;
    double lastAutosave = 0;

private:
    OrientedBox box_;
    std::optional<std::uint64_t> boxChanges_;
};

}  // namespace scree
