#include "fuzz/generators/tile_explorer.hpp"

#include <algorithm>
#include <array>

#include "base/assert.hpp"

namespace stockade {
namespace {

constexpr std::size_t types_in_a_run_max = 4;
constexpr int long_span_tiles = 8;
constexpr int stroke_guesses = 3;
constexpr std::int32_t storey_pieces_max = 24;
constexpr std::int32_t prop_height_max = 5;

constexpr Cell moved(Cell cell, Cell step) { return {cell.x + step.x, cell.y + step.y, cell.z + step.z}; }

}  // namespace

TileExplorer::TileExplorer(const CheckedGame& game, const Content& content, std::vector<TileTypeIndex> types,
                           const Traits& traits)
    : game_(game), content_(content), design_(traits.design), all_types_(std::move(types)), settle_(traits.settle) {
    for (const TileTypeIndex type : all_types_) type_names_.push_back(content[type].name);
}

void TileExplorer::start_run(std::uint64_t seed, std::uint64_t run) {
    Random& random = plan_.random = Random(hash_of(seed, run));
    plan_.actions.clear();
    types_ = all_types_;
    while (types_.size() > types_in_a_run_max || (types_.size() > 2 && random.one_in(4)))
        types_.erase(types_.begin() + random.below(types_.size()));
    plot_ = random.one_in(4) ? Cell{random.between(-6, 6), 0, random.between(-6, 6)} : Cell{};

    // Most faults show in a small game, which leaves little to shrink. A large one rests on few footings until its end.
    const bool is_large = random.one_in(24);
    length_ = is_large ? random.pick({200, 300, 450}) : random.pick({8, 16, 16, 32, 64});
    footing_percent_ = is_large ? random.pick({0U, 0U, 2U}) : random.pick({0U, 5U, 20U});
    stroke_percent_ = is_large ? 50 : random.pick({0U, 20U, 50U});
    strike_percent_ = is_large ? 0 : random.pick({0U, 10U, 30U});
    disturb_percent_ = is_large ? 0 : random.pick({0U, 0U, 15U, 40U});
    patient_percent_ = random.pick({0U, 50U, 100U});

    // These suit few games, so few runs have them.
    Random rarely(hash_of(run, seed));
    stride_ = {1, 1, 1};
    if (rarely.one_in(5)) {
        stride_.y = rarely.pick({1, 2, 2, 3, 3, 4, 4, 5, 6, 8});
        stride_.x = stride_.z = rarely.pick({1, 1, stride_.y, stride_.y, 2, 3, 4, 5});
    }
    pause_ = rarely.one_in(8) ? rarely.pick<Milliseconds>({250, 1000, settle_}) : 0;
    if (pause_ > 0) length_ *= 2;
    candidates_ = rarely.pick({1, 1, 2, 4});
    storey_percent_ = rarely.one_in(10) ? 30 : 0;
    choose_habits_for_the_design(rarely);

    endings_left_ = random.pick({1, 1, 2, 3});
    next_label_ = 0;
    steps_ = 0;
    was_accepted_.clear();
    clients_.clear();
    guesses_.clear();
    joints_.clear();
    odds_.forget();
    accepted_.clear();
    last_struck_.reset();
    stroke_.reset();
    refills_first_ = false;
    skipped_.reset();
}

void TileExplorer::go_on_from(std::uint64_t seed, std::span<const Action> steps) {
    start_run(seed, 0);
    length_ = plan_.random.pick({4, 8, 16});
    for (const Action& action : steps) {
        for_each_label(
            action, [&](Label label) { next_label_ = std::max(next_label_, static_cast<std::uint32_t>(label) + 1); });
        if (action.verb == Verb::connect) clients_.insert(action.client);
        if (action.verb == Verb::tile && (accepted_.empty() || accepted_.back().label < action.label))
            accepted_.push_back(action);
    }
    if (!accepted_.empty()) plot_ = {accepted_.back().cell.x, 0, accepted_.back().cell.z};
    refills_first_ = plan_.random.one_in(4);
}

std::span<const Action> TileExplorer::next_move() {
    STOCKADE_ASSERT(was_accepted_.size() == plan_.actions.size());
    if (stroke_) follow_stroke();
    was_accepted_.clear();
    plan_.actions.clear();
    guesses_.clear();
    while (plan_.actions.empty() && steps_ < length_) plan_move();
    while (plan_.actions.empty() && endings_left_ > 0) plan_ending();
    return plan_.actions;
}

// Learning

void TileExplorer::observe(const Action& action, const StepResult& result) {
    const std::size_t index = was_accepted_.size();
    was_accepted_.push_back(result.is_accepted());
    ++steps_;
    if (result.outcome == Outcome::skipped) skipped_.set(index_of(action.verb));
    if (action.verb == Verb::tile) odds_.learn(action, action.cell.y > ground_level(), result.is_accepted());
    if (!result.is_accepted()) return;
    if (action.verb == Verb::connect) clients_.insert(action.client);
    if (action.verb == Verb::disconnect) clients_.erase(action.client);
    if (loads(action.verb)) clients_.clear();
    if (action.verb != Verb::tile) return;
    accepted_.push_back(action);
    shape_counts_.tiles += action.cell.y > ground_level() ? 1 : 0;
    // On the ground a tile needs no neighbour, so it teaches nothing.
    const std::optional<Joint>& guess = guesses_.at(index);
    if (guess && action.cell.y > ground_level() && std::ranges::count(joints_, *guess) == 0) joints_.push_back(*guess);
}

const Action* TileExplorer::placement_of(Label label) const {
    const auto found = std::ranges::lower_bound(accepted_, label, {}, &Action::label);
    return found != accepted_.end() && found->label == label ? &*found : nullptr;
}

void TileExplorer::follow_stroke() {
    Stroke& stroke = *stroke_;
    for (std::size_t index = 0; index < plan_.actions.size(); ++index) {
        if (plan_.actions[index].verb != Verb::tile) continue;
        if (!was_accepted_[index]) {
            // The last tile of a ring would be its first again.
            if (stroke.is_ring && stroke.corners == 0 && stroke.laid == stroke.side_length - 1) ++shape_counts_.rings;
            if (stroke.laid > 0 || --stroke.guesses <= 0) return stroke_.reset();
            stroke.step = any_direction_for(piece_of(stroke.tip));
            return;
        }
        stroke.tip = plan_.actions[index];
        stroke.guesses = 0;
        const bool is_level_and_aloft = stroke.step.y == 0 && stroke.tip.cell.y > ground_level();
        stroke.is_ring = stroke.is_ring && is_level_and_aloft;
        if (++stroke.laid == long_span_tiles && is_level_and_aloft) ++shape_counts_.long_spans;
    }
    if (stroke.laid < stroke.side_length) return;
    if (!stroke.is_ring || stroke.corners-- == 0) return stroke_.reset();
    stroke.step = {stroke.step.z, 0, -stroke.step.x};
    stroke.laid = 0;
}

// Choosing

TileExplorer::Piece TileExplorer::any_piece() {
    Random& random = plan_.random;
    Piece piece{random.pick(types_), random.between(0, 359 / design_.turn) * design_.turn};
    // Only then are all of its cells known.
    if (size_of(piece) != nullptr && !random.one_in(3)) piece.degrees = 0;
    return piece;
}

const Action* TileExplorer::any_tile() {
    constexpr std::size_t newest = 4;
    const std::vector<Label> standing = game_.state().labels();
    if (standing.empty()) return nullptr;
    const std::size_t choice = plan_.random.one_in(2) ? std::min(newest, standing.size()) : standing.size();
    // An engine may list a tile that it refused.
    return placement_of(standing[standing.size() - 1 - plan_.random.below(choice)]);
}

const TileExplorer::Joint* TileExplorer::any_joint_from(Piece piece) {
    const Joint* chosen = nullptr;
    std::uint32_t fitting = 0;
    for (const Joint& joint : joints_) {
        if (joint.from == piece && plan_.random.one_in(++fitting)) chosen = &joint;
    }
    return chosen;
}

Cell TileExplorer::any_direction_for(Piece piece) {
    Random& random = plan_.random;
    const Joint* known = any_joint_from(piece);
    if (known != nullptr && known->to == piece && known->offset != Cell{} && random.one_in(2)) return known->offset;
    if (random.one_in(5)) return step_between(piece, piece, {0, 1, 0});
    Cell step = random.pick<Cell>({{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}});
    if (random.one_in(5)) step.y = random.pick({1, 1, -1});
    return step_between(piece, piece, step);
}

/// A game with large pieces may have flat ones too, so now and then a step is left as it is.
Cell TileExplorer::in_strides(Cell step) {
    if (stride_ == Cell{1, 1, 1} || plan_.random.one_in(4)) return step;
    return {step.x * stride_.x, step.y * stride_.y, step.z * stride_.z};
}

/// Some games start building at y = 1, on top of a layer of ground.
std::int32_t TileExplorer::ground_level() const {
    const std::int32_t lowest = design_.ground().value_or(0);
    return accepted_.empty() ? lowest : std::max(lowest, accepted_.front().cell.y);
}

template <class Draw>
void TileExplorer::add_likeliest(Draw draw) {
    const auto score = [&](const Candidate& candidate) {
        Action tile{.tile_type = candidate.piece.type, .cell = candidate.cell};
        tile.turn_to(candidate.piece.degrees);
        return odds_.score(tile, tile.cell.y > ground_level());
    };
    Candidate best = draw();
    for (int drawn = 1; drawn < candidates_; ++drawn) {
        if (const Candidate other = draw(); score(other) > score(best)) best = other;
    }
    add_tile(best.piece, best.cell, best.anchor);
}

const Action& TileExplorer::add_tile(Piece piece, Cell cell, const Action* anchor) {
    if (pause_ > 0 && !skipped_[index_of(Verb::wait)]) plan_.add(Verb::wait).amount = pause_;
    cell = mostly_in_bounds(cell);
    guesses_.resize(plan_.actions.size() + 1);
    if (anchor != nullptr) {
        const Cell from = anchor->cell;
        guesses_.back() = {piece_of(*anchor), piece, {cell.x - from.x, cell.y - from.y, cell.z - from.z}};
    }
    Action& tile = plan_.add(Verb::tile, id_at<Label>(next_label_++));
    tile.tile_type = piece.type;
    tile.player = mostly_the_owner_of(anchor);
    tile.turn_to(piece.degrees);
    tile.cell = cell;
    return tile;
}

// Moves

/// It may plan nothing.
void TileExplorer::plan_move() {
    Random& random = plan_.random;
    if (stroke_) return extend_stroke();
    if (std::exchange(refills_first_, false)) return refill();
    if (random.percent(disturb_percent_)) return disturb();
    // In some games a tile takes time to go up.
    const Action* const tile = any_tile();
    if (tile == nullptr) return !accepted_.empty() && random.one_in(4) ? wait() : lay_footing();
    if (plan_for_the_design(*tile)) return;
    if (storey_percent_ > 0 && random.percent(storey_percent_)) return lay_storeys();
    if (random.percent(footing_percent_)) return random.one_in(2) ? lay_footing() : prop_up();
    if (random.percent(strike_percent_)) return random.one_in(4) ? undermine() : strike_any();
    if (last_struck_ && random.one_in(4)) return random.one_in(2) ? try_again() : wait();
    if (random.one_in(16)) return try_again();
    random.percent(stroke_percent_) ? start_stroke() : grow();
}

/// What stands is examined after the last move, so most runs end by taking supports away, or just after that.
void TileExplorer::plan_ending() {
    Random& random = plan_.random;
    stroke_.reset();
    const bool is_last = --endings_left_ == 0;
    if (is_last && last_struck_ && random.one_in(2)) {
        if (random.one_in(4)) wait();
        return (this->*random.pick({&TileExplorer::grow, &TileExplorer::try_again, &TileExplorer::prop_up,
                                    &TileExplorer::restart}))();
    }
    random.one_in(2) ? undermine() : strike_any();
}

void TileExplorer::lay_footing() {
    constexpr std::size_t patience = 3;
    Random& random = plan_.random;
    std::int32_t height = random.one_in(8) ? design_.ground().value_or(0) + random.pick({1, 1, -1}) : ground_level();
    if (design_.bounds[1] && random.one_in(32)) height = design_.bounds[1]->most + random.between(0, 1);
    // None of the run's types may belong on the ground.
    if (accepted_.empty() && steps_ >= patience) {
        if (const TileTypeIndex type = random.pick(all_types_); std::ranges::count(types_, type) == 0)
            types_.push_back(type);
        candidates_ = 4;
    }
    add_likeliest([&] {
        const Cell cell = moved(plot_, {random.between(-2, 2), height, random.between(-2, 2)});
        return Candidate{any_piece(), cell};
    });
}

/// By a joint that is known to hold, or by a guess.
TileExplorer::Candidate TileExplorer::any_beside(const Action& anchor, bool stays_aloft) {
    Random& random = plan_.random;
    const auto sideways = [&] { return random.pick({-1, 0, 0, 0, 0, 1}); };
    const Joint* joint = random.one_in(2) ? any_joint_from(piece_of(anchor)) : nullptr;
    const Piece piece = joint != nullptr ? joint->to : any_piece();
    const Cell direction{sideways(), random.pick({-1, 0, 0, 0, 1, 1}), sideways()};
    Cell cell = moved(anchor.cell, joint != nullptr ? joint->offset : step_between(piece_of(anchor), piece, direction));
    if (stays_aloft && cell.y <= ground_level()) {
        const Cell* const size = size_of(piece_of(anchor));
        cell.y = ground_level() + (size != nullptr ? size->y : stride_.y);
    }
    return {piece, cell, &anchor};
}

/// A few tiles, each beside a standing one.
void TileExplorer::grow() {
    Random& random = plan_.random;
    for (std::size_t count = 2 + random.below(std::min<std::size_t>(length_ / 4, 12)); count > 0; --count) {
        const Action* anchor = any_tile();
        if (anchor == nullptr) return;
        // A tile beside one on the ground would be another footing.
        const bool stays_aloft = footing_percent_ == 0 || !random.one_in(6);
        add_likeliest([&] { return any_beside(*anchor, stays_aloft); });
    }
}

/// A slab of one standing piece, and rows of any pieces on it, for games in which all of a piece needs something under
/// it.
void TileExplorer::lay_storeys() {
    Random& random = plan_.random;
    const Action* const corner = any_tile();
    if (corner == nullptr) return;
    const auto cells_of = [&](Piece piece) { return size_of(piece) != nullptr ? *size_of(piece) : Cell{1, 1, 1}; };
    const Piece filler{corner->tile_type};
    const Cell step = cells_of(filler);
    const Cell widest = cells_of({random.pick(all_types_)});
    const std::int32_t width = std::min(std::max(random.pick({4, 8, 12}), widest.x), storey_pieces_max * step.x);
    const std::int32_t depth = std::min(design_.sizes.empty() ? random.pick({1, 1, 2}) : widest.z, 4 * step.z);
    for (std::int32_t x = 0; x < width; x += step.x) {
        for (std::int32_t z = x == 0 ? step.z : 0; z < depth; z += step.z)
            add_tile(filler, moved(corner->cell, {x, 0, z}));
    }
    std::int32_t height = step.y;
    for (int storeys = random.between(1, 3); storeys > 0; --storeys) {
        Piece piece{random.pick(all_types_)};
        for (std::int32_t x = 0, laid = 0; x < width && laid < storey_pieces_max; x += cells_of(piece).x, ++laid) {
            if (random.one_in(2)) piece = {random.pick(all_types_)};
            add_tile(piece, moved(corner->cell, {x, height, 0}));
        }
        height += cells_of(piece).y;
    }
}

void TileExplorer::start_stroke() {
    Random& random = plan_.random;
    const Action* start = any_tile();
    if (start == nullptr) return;
    const Piece piece = piece_of(*start);
    const bool is_ring = random.one_in(3);
    const int longest = static_cast<int>(std::min<std::size_t>(length_ / 2, 40));
    stroke_ = {
        .tip = *start,
        .step = start->cell.y > ground_level() ? any_direction_for(piece) : step_between(piece, piece, {0, 1, 0}),
        .side_length = is_ring ? random.between(1, 4) : random.between(2, longest),
        .corners = 3,
        .guesses = start->cell.y > ground_level() ? stroke_guesses : 1,
        .is_ring = is_ring};
    extend_stroke();
}

/// The further a stroke has got, the more of it is sent at once.
void TileExplorer::extend_stroke() {
    const Stroke& stroke = *stroke_;
    Action tip = stroke.tip;
    for (int count = std::min(1 + 2 * stroke.laid, stroke.side_length - stroke.laid); count > 0; --count) {
        const Action anchor = tip;
        tip = add_tile(piece_of(anchor), moved(anchor.cell, stroke.step), &anchor);
    }
}

/// A column from the ground to a tile that already stands, or beside it: a second support, added late.
void TileExplorer::prop_up() {
    Random& random = plan_.random;
    const Action* tile = any_tile();
    if (tile == nullptr || tile->cell.y > ground_level() + prop_height_max * stride_.y) return;
    const auto stacks = [&](const Joint& joint) { return joint.offset == Cell{0, stride_.y, 0}; };
    const auto known = std::ranges::find_if(joints_, stacks);
    Piece piece = any_piece();
    if (known != joints_.end() && !random.one_in(4)) piece.type = known->from.type;
    const bool is_beside = random.one_in(4);
    Cell cell{tile->cell.x + (is_beside ? random.pick({-1, 1}) * stride_.x : 0), ground_level(), tile->cell.z};
    for (; cell.y < tile->cell.y + (is_beside ? 1 : 0); cell.y += stride_.y) add_tile(piece, cell);
}

/// Where a tile stands or once stood: the same line, or another piece in its cell.
void TileExplorer::try_again() {
    Random& random = plan_.random;
    if (accepted_.empty()) return;
    const Action& earlier = last_struck_ && random.one_in(2) ? *last_struck_ : random.pick(accepted_);
    add_tile(random.one_in(3) ? any_piece() : piece_of(earlier), earlier.cell);
}

/// One place is emptied and filled again and again.
void TileExplorer::refill() {
    const Action* const tile = any_tile();
    if (tile == nullptr) return;
    Action last = *tile;
    for (int times = plan_.random.pick({2, 6, 16}); times > 0; --times) {
        plan_.add(Verb::remove, last.label).player = last.player;
        last = add_tile(piece_of(last), last.cell);
    }
}

void TileExplorer::strike(Label label) {
    Random& random = plan_.random;
    const Action* const tile = placement_of(label);
    if (tile != nullptr) last_struck_ = *tile;
    if (skipped_[index_of(Verb::hit)] || !random.one_in(4)) {
        plan_.add(Verb::remove, label);
    } else {
        plan_.add(Verb::hit, label).amount = random.pick({1, 40, 99, 100, 100, 1000, 1000, 100'000}) * hit_point;
    }
    plan_.actions.back().player = mostly_the_owner_of(tile);
}

void TileExplorer::strike_any() {
    Random& random = plan_.random;
    const std::vector<Label> standing = game_.state().labels();
    if (accepted_.empty()) return;
    // Now and then a tile that is gone already. The older a tile, the more rests on it.
    const bool may_be_gone = standing.empty() || random.one_in(12);
    strike(may_be_gone ? random.pick(accepted_).label
                       : standing[random.below(1 + random.below(standing.size() + 1)) % standing.size()]);
    if (random.percent(patient_percent_)) plan_.add(Verb::wait).amount = settle_;
}

/// Takes away the footings, oldest first: all of them, or all but the newest.
void TileExplorer::undermine() {
    std::vector<Label> footings;
    for (const Label label : game_.state().labels()) {
        const Action* tile = placement_of(label);
        if (tile != nullptr && tile->cell.y <= ground_level()) footings.push_back(label);
    }
    if (footings.size() > 1 && plan_.random.one_in(2)) footings.pop_back();
    for (const Label label : footings) strike(label);
    if (plan_.random.percent(patient_percent_)) plan_.add(Verb::wait).amount = settle_;
}

void TileExplorer::wait() {
    if (skipped_[index_of(Verb::wait)]) return;
    plan_.add(Verb::wait).amount = plan_.random.pick<Milliseconds>({1, 50, 100, 250, 500, 1000, 3000, settle_});
}

void TileExplorer::restart() {
    if (!skipped_[index_of(Verb::restart)]) plan_.add(Verb::restart);
}

/// Saves, restarts, clients and their packets.
void TileExplorer::disturb() {
    Random& random = plan_.random;
    const auto client = id_at<ClientIndex>(random.one_in(6) ? 1 : 0);
    const Verb of_client =
        clients_.contains(client)
            ? random.pick({Verb::disconnect, Verb::delay, Verb::drop, Verb::duplicate, Verb::reorder})
            : Verb::connect;
    const Verb verb =
        random.one_in(3) ? random.pick({Verb::save, Verb::restart, Verb::restart, Verb::crash}) : of_client;
    if (skipped_[index_of(verb)]) return wait();
    Action& action = plan_.add(verb);
    if (uses(verb, field::client)) action.client = client;
    if (verb == Verb::delay) action.amount = random.pick<Milliseconds>({1, 60, 300, 5000});
}

}  // namespace stockade
