#include "replay/stlog/stlog_reader.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "base/portable_path.hpp"
#include "base/text.hpp"
#include "base/warnings.hpp"
#include "core/grid/terrain.hpp"
#include "replay/stlog/frames.hpp"
#include "replay/stlog/overlay.hpp"
#include "replay/stlog/sections.hpp"
#include "replay/stlog/stored_annotation.hpp"

namespace stockade::stlog {
namespace {

constexpr std::size_t no_position = std::numeric_limits<std::size_t>::max();

bool is_optional(const Frame& frame) { return frame.tag.front() >= 'a' && frame.tag.front() <= 'z'; }

class BinaryReader : public LogReader {
public:
    BinaryReader(InputFile file, const LogOverrides& overrides) : frames_(std::move(file)) {
        header_.files = {frames_.name()};
        read_opening(tag::setup, [&](std::string_view payload) { load_setup(payload); });
        read_opening(tag::terrain, [&](std::string_view payload) { load_terrain(payload); });
        read_opening(tag::start, [&](std::string_view payload) { load_start(payload); });
        read_opening(tag::names, [&](std::string_view payload) { load_names(payload); });
        recorded_content_ = header_.setup.content;
        is_overridden_ = overlay(header_, overrides);
        is_renumbered_ = header_.setup.content->layout() != recorded_content_->layout();
    }

    const LogHeader& header() const override { return header_; }
    const Labels& labels() const override { return labels_; }

    Entry next(Step& step, Expectation& /*expectation*/) override {
        if (position_ == run_.verdicts.size() && !start_next_run()) return Entry::end;
        blaming(run_place_, [&] { load_step(step); });
        if (is_renumbered_) step.action = translate(step.action, *recorded_content_, *header_.setup.content);
        return Entry::step;
    }

    std::optional<Divergence> verify(const World& world, Verdict verdict) override {
        const Hash hash = world.hash();
        chain_.add(hash);
        const std::size_t index = position_ - 1;
        const bool is_the_same =
            static_cast<char>(verdict) == run_.verdicts[index] &&
            std::ranges::equal(chain_.digest(), std::string_view(&run_.digests[2 * index], 2)) &&
            (position_ < run_.verdicts.size() || (hash == run_.world_hash && chain_.value == run_.chain));
        if (is_the_same) return std::nullopt;
        return divergence(static_cast<Verdict>(run_.verdicts[index]), verdict);
    }

    // A pipe cannot be read twice, so the runs since the last snapshot wait in memory, compressed.
    std::optional<stockade::Checkpoint> skip_towards(std::uint64_t step) override {
        if (is_overridden_ || revision_ != rules_revision) return std::nullopt;
        std::optional<Frame> last;
        std::size_t waiting_bytes = 0;
        while (frames_.place().steps_before < step && waiting_bytes < frame_bytes_max) {
            std::optional<Frame> frame = read_run_or_checkpoint();
            if (!frame) break;
            if (frame->tag == tag::checkpoint) {
                last = std::move(frame);
                waiting_.clear();
                waiting_bytes = 0;
            } else {
                waiting_bytes += sizeof(Frame) + frame->compressed.size();
                waiting_.push_back(std::move(*frame));
            }
        }
        if (!last) return std::nullopt;
        stlog::Checkpoint checkpoint;
        blaming(last->place, [&] { from_bytes(frames_.payload_of(*last), checkpoint); });
        chain_.value = checkpoint.chain;
        return stockade::Checkpoint{last->steps, std::move(checkpoint.snapshot)};
    }

    void read_account(const AccountReceiver& receiver) override {
        for (const Frame& frame : account_) {
            blaming(frame.place, [&] {
                for (InputArchive archive(frames_.payload_of(frame)); !archive.at_end();) {
                    AccountSection section;
                    archive >> section;
                    const auto is_known = [](const AccountRow& row) { return row.kind <= AccountRow::Kind::gap; };
                    well_formed(std::ranges::all_of(section.rows, is_known),
                                "a row of its report is of an unknown kind");
                    receiver(section);
                }
            });
        }
    }

private:
    template <class Load>
    void blaming(const FramePlace& place, Load load) const {
        try {
            load();
        } catch (const Malformed& error) {
            frames_.fail(place, error.what() + (revision_ > rules_revision ? "; " + revisions() : ""));
        }
    }

    std::string revisions() const {
        return fmt::format("it was recorded under rules revision {}, and this is revision {}", revision_,
                           rules_revision);
    }

    // The opening

    template <class Load>
    void read_opening(std::string_view tag, Load load) {
        std::optional<Frame> frame = read_frame();
        for (; frame && is_optional(*frame); frame = read_frame()) {
            if (frame->tag == tag::target) blaming(frame->place, [&] { load_target(frames_.payload_of(*frame)); });
        }
        if (!frame) frames_.fail(frames_.place(), "the file ends before the log has begun");
        if (frame->tag != tag) frames_.fail(frame->place, fmt::format("a {} section should be here", tag));
        blaming(frame->place, [&] { load(frames_.payload_of(*frame)); });
    }

    void load_setup(std::string_view payload) {
        Setup setup;
        from_bytes(payload, setup);
        revision_ = setup.revision;
        well_formed(setup.rules <= RuleSet::dayz_1_29, "its rule set is unknown");
        header_.setup = {std::make_shared<const Content>(std::move(setup.content)), setup.rules, setup.settings};
    }

    void load_target(std::string_view payload) {
        TargetNeeded target;
        from_bytes(payload, target);
        well_formed(index_of(target.needs) < needs_names.size(), "the target that it needs is unknown");
        const auto resolved = [&](const std::vector<std::string>& texts) {
            std::vector<std::filesystem::path> paths;
            paths.reserve(texts.size());
            for (const std::string& text : texts)
                paths.push_back(resolve_portable_path(text, std::filesystem::path(frames_.name()).parent_path()));
            return paths;
        };
        header_.needs = target.needs;
        header_.mods = {.judged = resolved(target.judged),
                        .dependencies = resolved(target.dependencies),
                        .include_roots = resolved(target.include_roots)};
    }

    void load_terrain(std::string_view payload) {
        Heightmap terrain;
        from_bytes(payload, terrain);
        require_well_formed(terrain);
        if (!terrain.values.empty()) header_.setup.terrain = std::make_shared<const Heightmap>(std::move(terrain));
    }

    void load_start(std::string_view payload) {
        if (!payload.empty()) World(header_.setup).restore(payload);
        header_.snapshot = payload;
    }

    void load_names(std::string_view payload) {
        Label label{};
        std::string name;
        for (InputArchive archive(payload); !archive.at_end();) {
            archive >> label >> name;
            well_formed(index_of(label) < label_limit && labels_.bind(label, name),
                        "a label is out of range or named twice");
        }
    }

    // Frames

    std::optional<Frame> read_frame() {
        std::optional<Frame> frame = frames_.next();
        if (frame && (frame->tag == tag::steps) != (frame->steps > frame->place.steps_before)) {
            frames_.fail(frame->place, "its steps are miscounted");
        }
        return frame;
    }

    /// Takes in the other sections on the way.
    std::optional<Frame> read_run_or_checkpoint() {
        while (!has_ended_) {
            std::optional<Frame> frame = read_frame();
            if (!frame || frame->tag == tag::end) {
                end(frame.has_value());
            } else if (frame->tag == tag::steps || frame->tag == tag::checkpoint) {
                return frame;
            } else if (frame->tag == tag::names) {
                blaming(frame->place, [&] { load_names(frames_.payload_of(*frame)); });
            } else if (frame->tag == tag::account) {
                account_.push_back(std::move(*frame));
            } else if (!is_optional(*frame)) {
                frames_.fail(frame->place,
                             fmt::format("its section, {}, is out of place or needs a newer release", frame->tag));
            }
        }
        return std::nullopt;
    }

    void end(bool is_marked) {
        has_ended_ = true;
        const FramePlace& place = frames_.place();
        if (is_marked && !frames_.at_end()) frames_.fail(place, "there are bytes after the end of the log");
        if (is_marked) return;
        const Diagnostic warning{
            {frames_.name()},
            fmt::format("the log is cut short at frame {}, offset {}, after {}: its recorder was stopped or is still "
                        "running, or the copy is incomplete",
                        place.number, place.offset, counted(place.steps_before, "step")),
            "those steps are sound, and `stockade replay --record` makes a finished log of them"};
        log_warning(warning);
    }

    // Steps

    bool start_next_run() {
        while (waiting_.empty()) {
            std::optional<Frame> frame = read_run_or_checkpoint();
            if (!frame) return false;
            if (frame->tag == tag::steps) waiting_.push_back(std::move(*frame));
        }
        blaming(waiting_.front().place, [&] { load_run(waiting_.front()); });
        waiting_.pop_front();
        return true;
    }

    void load_run(const Frame& frame) {
        from_bytes(frames_.payload_of(frame), run_);
        well_formed(run_.action_version <= boost::serialization::version<Action>::value,
                    "its actions are of a newer version");
        well_formed(run_.verdicts.size() == frame.steps - frame.place.steps_before &&
                        run_.digests.size() == 2 * run_.verdicts.size(),
                    "its steps are miscounted");
        run_place_ = frame.place;
        position_ = 0;
        actions_ = InputArchive(run_.actions);
        annotations_ = InputArchive(run_.annotations);
        find_next_annotation();
    }

    void find_next_annotation() {
        annotated_ = no_position;
        if (annotations_.at_end()) return;
        annotations_ >> annotated_;
        well_formed(annotated_ >= position_ && annotated_ < run_.verdicts.size(), "an annotation is out of place");
    }

    void load_step(Step& step) {
        step.action = {};
        boost::serialization::serialize_adl(actions_, step.action, run_.action_version);
        validate(step.action, *recorded_content_);
        well_formed(static_cast<std::uint8_t>(run_.verdicts[position_]) < verdict_count, "a verdict is unknown");
        step.annotation.reset();
        if (position_++ == annotated_) {
            StoredAnnotation stored;
            annotations_ >> stored;
            step.annotation = std::make_shared<const Annotation>(std::move(stored.value));
            find_next_annotation();
        }
        well_formed(position_ < run_.verdicts.size() || actions_.at_end(), "bytes are left over");
    }

    Divergence divergence(Verdict recorded, Verdict verdict) const {
        std::string message = recorded == verdict ? "it leaves the world in another state"
                                                  : fmt::format("it was {}, and is now {}", outcome_text(recorded),
                                                                outcome_text(verdict));
        if (revision_ != rules_revision) {
            message += fmt::format("; {}, so if that is the reason, write it afresh with `--record`", revisions());
        } else if (is_overridden_) {
            message += "; `stockade diff` with the same options says what differs";
        }
        return {run_place_.steps_before + position_, message};
    }

    FrameReader frames_;
    LogHeader header_;
    Labels labels_;
    std::uint32_t revision_ = rules_revision;
    std::shared_ptr<const Content> recorded_content_;
    bool is_overridden_ = false;
    bool is_renumbered_ = false;
    std::deque<Frame> waiting_;
    std::vector<Frame> account_;  ///< kept compressed, since only the viewer asks for it
    bool has_ended_ = false;

    Steps run_;
    FramePlace run_place_;
    std::size_t position_ = 0;  ///< in the run, of the next step
    std::size_t annotated_ = no_position;
    InputArchive actions_{""};
    InputArchive annotations_{""};
    Chain chain_;
};

}  // namespace
}  // namespace stockade::stlog

std::unique_ptr<stockade::LogReader> stockade::open_binary_log(InputFile file, const LogOverrides& overrides) {
    return std::make_unique<stlog::BinaryReader>(std::move(file), overrides);
}
