// The session as the window sees it: through SessionClient and its replies.

#include <gmock/gmock.h>

#include <future>

#include "app/session/session_client.h"
#include "scenes/io/snapshot/snapshot_file.h"
#include "tests/support/eventually.h"
#include "tests/support/scratch_folder.h"
#include "tests/support/worlds.h"

namespace scree::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;

class Sessions : public OnEachBackend {
protected:
    void begin(Scene scene, const Journal::Limits& limits = {}) {
        session = std::make_unique<SessionClient>(def(), limits);
        session->replace(std::move(scene));
        settle();
    }

    /// Waits for the worker, and keeps the replies that have come since the last call.
    void settle() {
        ASSERT_TRUE(eventually([&] { return !session->worker().status().busy; }));
        replies = session->takeReplies();
    }

    /// Makes the worker wait until the promise is destroyed, so that requests pile up.
    [[nodiscard]] std::promise<void> holdWorker() const {
        std::promise<void> release;
        session->worker().post([released = release.get_future().share()](World&) { released.wait(); });
        return release;
    }

    template <class Kind>
    [[nodiscard]] std::vector<Kind> received() const {
        std::vector<Kind> found;
        for (const Reply& reply : replies) {
            if (const Kind* wanted = std::get_if<Kind>(&reply)) {
                found.push_back(*wanted);
            }
        }
        return found;
    }

    static Scene oneBox() { return {.name = "box", .bodies = onGround({{.position = {0, 0.5F, 0}}})}; }

    ScratchFolder folder;
    std::unique_ptr<SessionClient> session;
    std::vector<Reply> replies;
};
SCREE_INSTANTIATE_FOR_BACKENDS(Sessions);

TEST(ReplyChannel, KeepsEveryEventInOrderAndOnlyTheNewestState) {
    ReplyChannel channel;
    for (std::uint64_t i = 0; i < 3; ++i) {
        channel.send(SessionState{.lastStep = i});
        channel.send(Notice{std::to_string(i)});
    }
    const std::vector<Reply> replies = channel.receive();
    ASSERT_EQ(replies.size(), 4);
    EXPECT_EQ(std::get<Notice>(replies[0]).text, "0");
    EXPECT_EQ(std::get<Notice>(replies[1]).text, "1");
    EXPECT_EQ(std::get<SessionState>(replies[2]).lastStep, 2);
    EXPECT_EQ(std::get<Notice>(replies[3]).text, "2");
    EXPECT_TRUE(channel.receive().empty());
}

TEST_P(Sessions, WhatWasMeantForTheRunDoesNotTouchTheDocument) {
    begin(oneBox());
    session->build();
    session->act(AddBodies{.bodies = {{.position = {0, 5, 0}}}});
    session->reset();
    session->pickItem({1, {{0, 30, 0}}});
    settle();
    EXPECT_EQ(session->worker().status().bodies, 2);
    EXPECT_EQ(received<ItemPicked>().at(0).hit.value_or(ItemHit{}).item, (ItemRef{ItemType::Body, 1}));
}

TEST_P(Sessions, WhatWasMeantForOneDocumentDoesNotTouchTheNext) {
    begin(oneBox());
    session->build();
    settle();
    const std::shared_ptr<Document> old = received<BuildingBegun>().at(0).document;
    old->edit("add", [](Scene& scene, ItemSet&) { scene.bodies.emplace_back(); });
    {
        const std::promise<void> hold = holdWorker();
        session->replace(oneBox());
        EXPECT_TRUE(session->isReplacing());
        session->build();
        session->patchDocument(old->takePatches());
        session->saveDocument(folder / "old.json", {}, 1);
    }
    settle();
    EXPECT_FALSE(session->isReplacing());
    EXPECT_EQ(session->worker().status().bodies, 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "old.json"));
    EXPECT_THAT(received<Notice>(), ElementsAre(Field(&Notice::text, HasSubstr("old.json was not saved"))));
}

TEST_P(Sessions, AddAboveResetAndCompare) {
    begin(makeStacks(1, 3));
    std::vector<BodyState> bodies;
    session->load([] { return makeStacks(1, 2); }, LoadMode::Add, "a stack");
    session->worker().post([&](World& world) { bodies = world.readBodies(); });
    settle();
    ASSERT_EQ(bodies.size(), 6);
    EXPECT_GT(bodies[4].position.y, 3.5);

    session->compare(0, 10);
    session->reset();
    settle();
    EXPECT_EQ(session->worker().status().bodies, 4);
    const Comparison comparison = received<SwitchCompared>().at(0).comparison;
    EXPECT_EQ(comparison.on.hash.size(), 16);
    EXPECT_EQ(comparison.on.hash, comparison.off.hash);
}

TEST_P(Sessions, AccountForEveryFileOpenedTogether) {
    begin(oneBox());
    const std::string ball = R"({"bodies": [{"shape": {"type": "sphere", "radius": 1}}]})";
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
    session->open({folder.write("broken.json", "["), folder.write("a.obj", triangle), folder.write("b.json", ball),
                   folder.write("c.obj", triangle), folder.write("d.json", ball),
                   folder.write("still.json", R"({"bodies": [{"shape": {"type": "plane"}, "motion": "static"}]})")},
                  LoadMode::Replace);
    settle();
    EXPECT_EQ(session->worker().status().bodies, 2);
    EXPECT_THAT(received<SceneStarted>(), ElementsAre(Field(&SceneStarted::name, "b.json")));
    EXPECT_EQ(received<SceneryOpened>().size(), 2);
    const auto used = [](const char* name) { return Field(&FileUsed::path, EndsWith(name)); };
    EXPECT_THAT(received<FileUsed>(), ElementsAre(used("a.obj"), used("b.json"), used("c.obj"), used("d.json")));
    EXPECT_THAT(received<Notice>(), ElementsAre(Field(&Notice::text, HasSubstr("broken.json")),
                                                Field(&Notice::text, HasSubstr("still.json has nothing to add"))));
}

TEST_P(Sessions, NeverMoveASeekPastAnAction) {
    begin(oneBox());
    session->worker().advance(30);
    settle();
    {
        const std::promise<void> release = holdWorker();
        session->seek(25);
        session->seek(20);
        session->act(Blast{});
        session->seek(10);
        EXPECT_EQ(session->commandsWaiting(), 3);
    }
    settle();
    EXPECT_EQ(session->worker().status().step, 10);
    EXPECT_THAT(received<SessionState>().at(0).gestureSteps, ElementsAre(20));
}

TEST_P(Sessions, KeepTheFramesOfABakeThatIsStopped) {
    begin(oneBox());
    session->bake(folder / "a.npy", 1'000'000, 1);
    ASSERT_TRUE(eventually([&] { return session->worker().status().step >= 10; }));
    EXPECT_THAT(session->finish(), testing::IsEmpty());
    settle();
    const std::uint64_t frames = session->worker().status().step + 1;
    EXPECT_NE(folder.read("a.npy").find("(" + std::to_string(frames) + ", 2,"), std::string::npos);
}

TEST_P(Sessions, SaveTheFinalRecordingWithoutAWorkerThatIsBusy) {
    session = std::make_unique<SessionClient>(def());
    session->recordAtFinish(folder / "a.scree");
    Scene scene = oneBox();
    scene.script = {{5, Blast{}}, {900, Blast{}}};
    session->replace(scene);
    for (int i = 0; i < 2; ++i) {
        session->worker().advance(10);
        settle();
        session->act(AddBodies{.bodies = {{.position = {3.0F * static_cast<float>(i + 1), 2, 0}}}});
    }
    session->undo();
    session->act(AddBodies{.bodies = {{.position = {-3, 2, 0}}}});
    session->worker().advance(10);
    settle();
    session->saveRecording(folder / "whole.scree");
    settle();

    const std::promise<void> release = holdWorker();
    EXPECT_THAT(session->finish([] { return true; }), testing::IsEmpty());
    const Scene saved = loadScene(folder / "a.scree");
    EXPECT_EQ(saved.ending, (Ending{30, ""}));
    EXPECT_EQ(saved.script.size(), 3);
    World world(def());
    Playback(world, saved).advance(world, 30);
    EXPECT_EQ(world.hash(), loadScene(folder / "whole.scree").ending.value().hash);
}

TEST_P(Sessions, FinishASaveThatWaitsBehindABusyWorker) {
    begin(oneBox());
    std::optional<std::promise<void>> release = holdWorker();
    session->save(folder / "a.json");
    // The worker goes on only after `finish` has had several chances to give up.
    int chances = 0;
    const auto isHurried = [&] {
        if (++chances == 3) {
            release.reset();
        }
        return true;
    };
    EXPECT_THAT(session->finish(isHurried), testing::IsEmpty());
    EXPECT_EQ(loadScene(folder / "a.json").bodies.size(), 2);
}

TEST_P(Sessions, KeepNoContactEvents) {
    begin({.bodies = onGround({{.position = {0, 0.6F, 0}, .events = true}})});
    session->worker().advance(30);
    settle();
    EXPECT_GT(session->worker().status().counts.contacts, 0);
    EXPECT_TRUE(session->worker().takeEvents().empty());
}

TEST_P(Sessions, SayWhereARecordingStartsOnceTheLogIsTrimmed) {
    begin(oneBox(), {.logBytes = 10 * sizeof(Cue)});
    session->worker().advance(60);
    settle();
    for (int i = 0; i < 12; ++i) {
        session->act(Blast{});
    }
    session->saveRecording(folder / "a.scree");
    settle();
    const auto saysStart = Field(&Notice::text, HasSubstr("starts from the world as it was at 1.0 s (step 60)"));
    EXPECT_THAT(received<Notice>(), ElementsAre(saysStart, saysStart));
    EXPECT_EQ(loadScene(folder / "a.scree").script.size(), 6);
}

}  // namespace
}  // namespace scree::test
