#include "scenes/io/export/dump.h"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

TEST(Dump, HasNineDigits) {
    const ScratchFolder folder;
    OutputFile file(folder / "a.csv");
    writeDump(file, std::array{BodyState{{7, 0}, {0.1F, 2, 3}, {}, {4, 5, 6}, {-1, 0, 1e-10F}}});
    EXPECT_EQ(folder.read("a.csv"),
              "id,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n7,0.100000001,2,3,0,0,0,1,4,5,6,-1,0,1.00000001e-10\n");
}

}  // namespace
}  // namespace scree::test
