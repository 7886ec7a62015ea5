#pragma once

// Turns a frame into instances: interpolated, culled, given a level of detail and sorted into batches. These are
// stages, so they run on either of the engine's executors.

#include "exec/sort_task.h"
#include "render/transfer/occlusion_stages.h"

namespace scree {

struct BeginInstances {
    static constexpr const char* kName = "begin instances";
    const InstanceJob& job;

    SCREE_HD void operator()(u32 batch) const {
        job.ranges[batch] = {};
        if (batch == 0) {
            *job.count = job.bodyCount;
        }
    }
};

struct ClassifyBodies {
    static constexpr const char* kName = "classify bodies";
    const InstanceJob& job;

    SCREE_HD void operator()(u32 i) const {
        const FrameBody body = job.bodies[i];
        const float height = sqrt(max(body.current.position.y / job.view.shadowRadius, 0.0F));
        const auto band = static_cast<u32>(clamp((1 - 1.5F * height) * kHeightBands, 0.0F, kHeightBands - 1.0F));
        job.keys[i] = slotOf(body, placeOf(body, job.view), job.view) * kHeightBands + band;
    }
};

struct WriteInstances {
    static constexpr const char* kName = "write instances";
    const InstanceJob& job;

    SCREE_HD void operator()(u32 i) const {
        const u32 batch = batchAt(i);
        if (i == 0 || batchAt(i - 1) != batch) {
            job.ranges[batch].begin = i;
        }
        if (i + 1 == job.bodyCount || batchAt(i + 1) != batch) {
            job.ranges[batch].end = i + 1;
        }
        if (batch == kCulledSlot) {
            return;
        }
        const FrameBody body = job.bodies[job.order[i]];
        const bool isSelected = body.current.idIndex == job.view.selectedIndex && !isGlass(body);
        const bool standsForModel =
            batch >= slotOf(Batch::Point) && batch <= slotOf(Batch::PointInShade) && body.model != 0;
        job.instances[i] = {placeOf(body, job.view),
                            colourOf(body, job.gauge, job.view.fullScale) | (isSelected ? kIsSelected : 0),
                            toRotation(rotationOf(body, job.view)), toVec3(body.coreHalfExtents),
                            standsForModel ? -static_cast<float>(body.model) : body.radius};
    }

    [[nodiscard]] SCREE_HD u32 batchAt(u32 i) const { return job.keys[job.order[i]] / kHeightBands; }
};

template <class Executor>
SCREE_HD void buildInstances(Executor& run, const InstanceJob& job) {
    run.forEach(job.rangeCount, BeginInstances{job});
    run.forEach(job.bodyCount, ClassifyBodies{job});
    if (job.occlusion != nullptr) {
        run.forEach(job.view.ofEye.cells() + job.view.ofSun.cells(), ClearOcclusion{job.occlusion});
        run.forEach(job.bodyCount, DrawOccluders{{job}});
        run.forEach(job.view.ofEye.tiles() + job.view.ofSun.tiles(), SumUpTiles{{job}});
        run.forEach(job.bodyCount, CullHidden{{job}});
    }
    run.sort(SortJob<IndicesByKey>{
        {job.keys, bitWidth(job.rangeCount * kHeightBands - 1)}, {job.count, job.bodyCount}, job.scratch, job.order});
    run.forEach(job.bodyCount, WriteInstances{job});
}

}  // namespace scree
