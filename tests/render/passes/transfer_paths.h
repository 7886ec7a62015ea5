#pragma once

// The parameters of a test that runs once for each way to the VBO.

#include <gtest/gtest.h>

#include <array>

#include "render/transfer/transfer_path.h"

namespace scree::test {

inline auto everyTransferPath() {
    return testing::Values(TransferPath::Kernel, TransferPath::DeviceCopy, TransferPath::Readback, TransferPath::Cpu);
}

inline std::string nameOfTransferPath(const testing::TestParamInfo<TransferPath>& run) {
    constexpr std::array kNames{"GpuKernel", "GpuDeviceCopy", "GpuReadback", "Cpu"};
    return kNames.at(run.index);
}

}  // namespace scree::test
