#include "app/bench/editing_bench.h"

#include "app/profiling/timings.h"
#include "app/session/document_mirror.h"
#include "scenes/edit/copying.h"
#include "scenes/edit/document.h"
#include "scenes/edit/transforming.h"

namespace scree {

std::vector<LibraryMeasurement> benchEditing(World& world, const Scene& scene) {
    constexpr int kRepeats = 21;
    Document document(scene);
    DocumentMirror mirror(document.scene());
    mirror.show(world);
    std::vector<LibraryMeasurement> results;
    const auto measure = [&](const std::string& name, const std::function<void(float)>& work) {
        std::vector<double> inWindow;
        std::vector<double> inWorker;
        for (int i = 1; i <= kRepeats; ++i) {
            const double begun = nowMilliseconds();
            work(0.1F * static_cast<float>(i));
            const double edited = nowMilliseconds();
            std::ranges::for_each(document.takePatches(), [&](const AppliedPatch& patch) { mirror.apply(patch); });
            mirror.pick(world, {{0, 1000, 0}}, {}, true);
            inWindow.push_back(edited - begun);
            inWorker.push_back(nowMilliseconds() - edited);
        }
        results.push_back({name + "_window_ms", median(inWindow)});
        results.push_back({name + "_worker_ms", median(inWorker)});
    };
    for (const u32 count : {1U, 2000U}) {
        document.select(lastItems(document.scene(), ItemType::Body, std::min(count, countOf(scene, ItemType::Body))));
        measure("drag_" + std::to_string(count), [&](float height) {
            document.edit("",
                          [&](Scene& edited, ItemSet& items) {
                              transform(edited, items, Transformation::moving({0, height, 0}));
                          },
                          {count, true});
        });
    }
    Scene box;
    box.bodies.emplace_back().name = "box";
    measure("place", [&](float height) {
        box.bodies[0].position.y = height;
        document.edit("", [&](Scene& edited, ItemSet& items) { items = addPart(edited, box); });
    });
    measure("delete", [&](float /*height*/) {
        document.edit("", [](Scene& edited, ItemSet& items) {
            items.clear();
            removeItems(edited, {{ItemType::Body, countOf(edited, ItemType::Body) / 2}});
        });
    });
    measure("undo_delete", [&](float /*height*/) { document.undo(); });
    return results;
}

}  // namespace scree
