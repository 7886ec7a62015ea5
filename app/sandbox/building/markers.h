#pragma once

// The lines that show what has no surface of its own, such as joints, fields and pins, and what is selected.

#include "app/sandbox/building/editor.h"
#include "render/passes/viewport.h"

namespace scree {

void appendOrientedBox(std::vector<Line>& lines, const OrientedBox& box, u32 colour, float width = 1.5F);
/// The box around each of a part's items, or only around all of a large one, at that pose.
void appendGhost(std::vector<Line>& lines, const Scene& part, const Pose& pose);

/// They are made again only when the document or its selection changes.
class Markers {
public:
    const std::vector<Line>& linesFor(Editor& editor);
    /// The nearest that is within so many pixels.
    std::optional<ItemRef> itemAt(Editor& editor, const Viewport& viewport, glm::vec2 pixel, float tolerance);
    /// Call it when the document is another one.
    void forget() { changes_.reset(); }

private:
    void update(Editor& editor);

    std::optional<std::uint64_t> changes_;
    std::vector<Line> lines_;
    std::vector<std::pair<ItemRef, Vec3>> spots_;
};

}  // namespace scree
