#include "testing/simulated_server.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "fuzz/generators/generator.hpp"
#include "properties/random.hpp"
#include "replay/admin_log/import.hpp"
#include "replay/log.hpp"

namespace stockade {
namespace {

constexpr std::size_t crews = 3;
constexpr std::size_t rows_between_restarts = 20;

// In decimetres, as logs give them. A builder stands anywhere along the fence, so as far as its neighbour's end.
constexpr std::int32_t fence_spacing = 40;
constexpr std::int32_t row_spacing = 1000;
constexpr std::int32_t rows_across_the_map = 100;

struct Spot {
    std::int32_t east = 0;
    std::int32_t north = 0;
};

struct Plot {
    Spot centre;
    std::uint32_t structure = 0;
};

struct Builder {
    Spot spot;
    std::uint32_t structure = 0;
};

/// One campaign run.
struct Crew {
    Generator generator;
    World world;
    std::size_t actions_left = 0;
    std::map<Label, Plot> plots;
};

class SimulatedServer {
public:
    SimulatedServer(const LoadedContent& stock, const ServerOptions& options)
        : strings_(stock.strings), options_(options), random_(options.seed) {
        const WorldSetup setup = header_for(stock, {}, RuleSet::dayz_1_29).setup;
        fence_ = &(*setup.content)[setup.content->names().types.find("Fence").value()];
        for (std::size_t crew = 0; crew < crews; ++crew) crews_.push_back({{setup, {{fence_->index}}}, World(setup)});
    }

    SimulatedLog run() {
        for (std::size_t row = 0; row < options_.rows; ++row) {
            if (row % rows_between_restarts == 0) {
                write_line(0, "AdminLog started on " + format_time(time_).replace(10, 1, " at "));
            }
            build_row(row);
        }
        return std::move(log_);
    }

private:
    void build_row(std::size_t row) {
        const auto number = static_cast<std::int32_t>(row);
        free_spot_ = {(1 + number % rows_across_the_map) * row_spacing,
                      (1 + number / rows_across_the_map) * row_spacing};
        for (std::size_t crew = 0; crew < crews; ++crew) {
            crews_[crew].world.reset();
            crews_[crew].plots.clear();
            crews_[crew].actions_left = crews_[crew].generator.start_run(options_.seed, row * crews + crew);
        }
        while (std::ranges::any_of(crews_, &Crew::actions_left)) {
            const std::size_t crew = random_.below(crews);
            if (crews_[crew].actions_left > 0) play_action(crew);
        }
    }

    void play_action(std::size_t number) {
        Crew& crew = crews_[number];
        --crew.actions_left;
        const Action& action = crew.generator.next(crew.world);
        if (action.verb == Verb::damage && !options_.has_raids) return;
        // It would roll back one crew's fences, and not their neighbours.
        if (action.verb == Verb::crash || crew.world.apply(action) != Verdict::accepted) return;
        if (action.verb == Verb::unmount) {
            write_deed(number, {}, crew.plots.at(action.label),
                       "Player SurvivorBase<1a2b3c40> Unmounted BarbedWire from Fence");
        }
        for (const Event& event : crew.world.events()) {
            if (event.kind == EventKind::placed) {
                // A fence that replaces another stands where that one stood.
                const auto [plot, is_new] = crew.plots.try_emplace(event.label, free_spot_);
                if (is_new) free_spot_.east += fence_spacing;
                plot->second.structure = ++structures_;
                write_deed(number, {}, plot->second, " placed Fence Kit<FenceKit>");
            } else if (event.kind == EventKind::worked) {
                write_deed(number, event.player, crew.plots.at(event.label), words_for(event, crew.world));
            }
        }
    }

    std::string words_for(const Event& work, const World& world) const {
        if (work.verb == Verb::fold) return " folded Fence";
        if (work.verb == Verb::mount) return "Player SurvivorBase<1a2b3c40> Mounted BarbedWire on Fence";
        const Structure* structure = world.structures().find(work.label);
        const char* target = structure != nullptr && structure->gate() != GateState::none ? "Gate" : "Fence";
        const PartSpec& part = fence_->spec_of(work.part);
        const std::string& tool = world.content()[work.tool].name;
        if (work.verb == Verb::build) return fmt::format("Built {} on {} with {}", part.name, target, tool);
        if (work.verb == Verb::dismantle) {
            return fmt::format("Dismantled {} from {} with {}", strings_.english(part.display_name), target, tool);
        }
        return fmt::format(" {} {} with {}", work.verb == Verb::repair ? "repaired" : "destroyed", target, tool);
    }

    void write_deed(std::size_t crew, PlayerIndex player, const Plot& plot, std::string_view words) {
        const std::size_t person = crew * player_limit + index_of(player);
        Builder& builder = builders_[person];
        if (std::exchange(builder.structure, plot.structure) != plot.structure || random_.one_in(2)) {
            builder.spot = {plot.centre.east + random_.between(-fence_spacing / 2, fence_spacing / 2),
                            plot.centre.north - random_.between(5, 20)};
        }
        time_ += random_.between(16, 40);
        const std::string prefix = fmt::format(
            "{} | Player \"Survivor ({})\" (id={:A>43}= pos=<{:.1f}, {:.1f}, 310.5>)", format_time(time_).substr(11),
            person, person, builder.spot.east / 10.0, builder.spot.north / 10.0);
        write_line(plot.structure, prefix + std::string(words));
        for (std::size_t other = 0; other < options_.other_lines_per_building_line; ++other) {
            write_line(0, other % 2 == 0
                              ? prefix
                              : prefix + "[HP: 96.5] hit by Infected into Torso(1) for 7.2 damage (MeleeInfected)");
        }
    }

    void write_line(std::uint32_t truth, std::string_view line) {
        (log_.text += line) += '\n';
        log_.truth.push_back(truth);
    }

    const Stringtable& strings_;
    ServerOptions options_;
    Random random_;
    const StructureType* fence_ = nullptr;
    std::vector<Crew> crews_;
    std::map<std::size_t, Builder> builders_;
    Spot free_spot_;
    std::uint32_t structures_ = 0;
    Time time_ = admin_log::parse_header("AdminLog started on 2024-03-05 at 18:00:00").value();
    SimulatedLog log_{.truth = {0}};
};

}  // namespace

SimulatedLog simulate_server(const LoadedContent& stock, const ServerOptions& options) {
    return SimulatedServer(stock, options).run();
}

ImportScore score_import(const LoadedContent& stock, const SimulatedLog& log) {
    using namespace admin_log;
    const Content content(stock.spec);
    Import import(content, stock.strings, {});
    import.read({"simulated.ADM", log.text});
    import.finish_reading();

    ImportScore score;
    std::map<SiteIndex, std::uint32_t> truth_of;
    while (const std::optional<Match> match = import.next_match()) {
        if (match->entry.meaning == nullptr) continue;
        const std::uint32_t truth = log.truth.at(match->entry.origin.line);
        if (match->entry.meaning->deed == Deed::placed) {
            truth_of[match->reading.site] = truth;
            continue;
        }
        // Every fence has its kit line, so one that is taken to predate the log is none of them.
        const auto is_right = [&](SiteIndex site) { return truth_of[site] == truth; };
        const std::uint64_t right = is_right(match->reading.site) ? 1 : 0;
        if (match->reading.site == SiteIndex::none || match->reading.is_repeat) {
            ++score.unexplained;
        } else if (match->alternative_count == 0) {
            ++score.applied;
            score.applied_right += right;
        } else {
            ++score.ambiguous;
            score.ambiguous_right += right;
            const bool is_listed = std::ranges::any_of(std::span(match->alternatives).first(match->alternative_count),
                                                       is_right, &Alternative::site);
            score.ambiguous_listed += is_listed ? 1 : right;
        }
    }
    return score;
}

}  // namespace stockade
