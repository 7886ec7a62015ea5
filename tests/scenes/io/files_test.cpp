#include "scenes/io/export/dump.h"
#include "tests/support/errors.h"
#include "tests/support/scratch_folder.h"

namespace scree::test {
namespace {

TEST(OutputFile, LeavesTheOldFileWholeUntilItCommits) {
    const ScratchFolder folder;
    const std::string path = folder.write("a.txt", "old");
    OutputFile(path).write("never finished");
    EXPECT_EQ(folder.read("a.txt"), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

    std::filesystem::create_symlink(path, folder / "link");
    writeFile(folder / "link", "new");
    EXPECT_EQ(folder.read("a.txt"), "new");
}

TEST(OutputFile, NamesTheCauseOfAFailure) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { writeFile(folder / "no/such.csv", ""); }, failsWith("no/such.csv", "No such file"));
    EXPECT_THAT([&] { writeFile(folder.path(), ""); }, failsWith("Is a directory"));
    EXPECT_THAT([&] { writeFile("/dev/full", "x"); }, failsWith<Error>("No space left"));
}

TEST(ReadFile, RefusesWhatIsTooLargeOrNoFile) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { readFile(folder.write("big", "12345"), 4); }, failsWith("larger than the limit"));
    EXPECT_THAT([&] { readFile(folder.path(), 4); }, failsWith("Is a directory"));
}

TEST(Dump, HasNineDigits) {
    const ScratchFolder folder;
    OutputFile file(folder / "a.csv");
    writeDump(file, std::array{BodyState{{7, 0}, {0.1F, 2, 3}, {}, {4, 5, 6}, {-1, 0, 1e-10F}}});
    EXPECT_EQ(folder.read("a.csv"),
              "id,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n7,0.100000001,2,3,0,0,0,1,4,5,6,-1,0,1.00000001e-10\n");
}

}  // namespace
}  // namespace scree::test
