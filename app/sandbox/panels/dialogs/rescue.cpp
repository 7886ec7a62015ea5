#include "app/sandbox/panels/dialogs/dialogs.h"

#include "app/sandbox/window/widgets.h"

namespace scree {

RescueChoice drawRescue(const Rescue& rescue, bool enterPressed) {
    RescueChoice choice = enterPressed ? RescueChoice::ContinueOnCpu : RescueChoice::Undecided;
    if (beginPanel("The GPU has failed", {0.5F, 0.5F}, em(30))) {
        hint(rescue.outcome);
        ImGui::Spacing();
        if (button("Continue on the CPU (Enter)")) {
            choice = RescueChoice::ContinueOnCpu;
        }
        ImGui::SameLine();
        if (button("Quit")) {
            choice = RescueChoice::Quit;
        }
    }
    ImGui::End();
    return choice;
}

}  // namespace scree
