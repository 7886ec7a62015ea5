#pragma once

#include "runtime/step_parts.h"

namespace scree {

/// One step, in order; step_parts.h has the kernels of each line. It reads no count on the host, so the CUDA executor
/// can capture it as one graph. A world of plain solids gets the same bits from either form, and pays nothing for the
/// detailed one.
template <bool kDetailed, class Executor>
void runStages(Executor& run, const StepData& data, const StepOutputs& outputs) {
    const StepParts<kDetailed, Executor> step(run, data, outputs);
    step.begin();
    step.gatherPushes();    // Fields, damping, the grab and the program's forces.
    step.fillGrid();        // Swept bounds, sorted into cells.
    step.findPairs();       // Those whose shapes could touch.
    step.checkRoom();       // The point of no return: nothing above writes lasting state.
    step.sortPairs();       // By their bodies, so that each finds its entry of the last step.
    step.buildManifolds();  // Contact points, with the impulses that they inherit.
    step.findSleepers();    // Islands, and which of them rest.
    step.colourContacts();  // No two of a colour share a body.
    step.prepareSolver();   // Contacts packed by colour, and warm started.
    step.solve();           // Substeps of joints, contacts and motion; then bounces.
    step.integrate();       // New transforms.
    step.findEvents();      // What began and ended for the bodies that ask.
    step.end();
}

template <class Executor>
void runStep(Executor& run, const StepData& data, const StepOutputs& outputs) {
    data.room.detailed ? runStages<true>(run, data, outputs) : runStages<false>(run, data, outputs);
}

}  // namespace scree
