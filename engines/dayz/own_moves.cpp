#include "engines/dayz/own_moves.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "properties/random.hpp"

namespace stockade::dayz {
namespace {

/// A game's first moves are about its subjects, so that a short campaign meets each at least once.
constexpr std::size_t moves_per_subject = 3;
constexpr std::size_t things_wanted_max = 8;

class OwnMove {
public:
    OwnMove(const OwnMoveRequest& request, const Repertoire& repertoire, Server& server, const Content& content)
        : request_(request),
          repertoire_(repertoire),
          world_(server.world),
          content_(content),
          random_(request.random),
          free_label_(index_of(request.first_free_label)),
          subject_((request.subject * repertoire.subjects_per_game() +
                    request.moves_made / moves_per_subject % repertoire.subjects_per_game()) %
                   std::max<std::size_t>(repertoire.subjects(), 1)) {
        for (const auto& [label, thing] : server.things()) {
            if (thing.entity != nullptr) things_.push_back({label, thing.entity->type, thing.entity});
        }
        // The same one for all the moves of its turn.
        if (Random turn(hash_of(request.subject, request.moves_made / moves_per_subject));
            !repertoire.favoured.empty() && turn.one_in(2))
            subject_ = turn.pick(repertoire.favoured);
        if (random_.one_in(4)) player_ = id_at<PlayerIndex>(1);
        for (std::size_t player = 0; player < 2 && controls_.empty() && !random_.one_in(8); ++player) {
            controls_ = server.controls_before(player);
            if (!controls_.empty()) player_ = id_at<PlayerIndex>(player);
        }
    }

    std::vector<Action> plan() && {
        if (repertoire_.subjects() == 0 && repertoire_.habits.empty()) return {};
        if (!controls_.empty()) use_the_menu();
        if (move_.empty() && request_.wants_a_tour && !things_.empty()) tour(any_thing());
        const bool is_opening = !request_.is_on_a_site && !request_.focus &&
                                request_.moves_made < moves_per_subject * repertoire_.subjects_per_game();
        for (int tries = 0; tries < 4 && move_.empty(); ++tries)
            is_opening || things_.empty() || random_.one_in(request_.focus ? 12 : 5) ? try_the_subject()
                                                                                     : try_anything();
        if (move_.empty() && !request_.is_on_a_site) pass_time();
        return std::move(move_);
    }

private:
    struct Known {
        Label label{};
        const EntityClass* type = nullptr;
        const Entity* entity = nullptr;  ///< null for one that this move makes
    };

    void try_the_subject() {
        const std::size_t items = repertoire_.distinct_items;
        const bool is_its_first_move =
            !request_.is_on_a_site && !request_.focus && request_.moves_made % moves_per_subject == 0;
        if (subject_ < items && is_its_first_move) return introduce(repertoire_.items[subject_]);
        if (subject_ < items && request_.moves_made % moves_per_subject == 1 && !things_.empty() &&
            !request_.is_on_a_site)
            tour(things_.back());
        if (subject_ < items) return handle(find_or_bring(repertoire_.items[subject_]));
        if (subject_ < items + repertoire_.uses.size()) return try_use(repertoire_.uses[subject_ - items]);
        if (!repertoire_.recipes.empty()) craft(repertoire_.recipes[subject_ - items - repertoire_.uses.size()]);
    }

    Known any_thing() {
        const auto focus = std::ranges::find(things_, request_.focus, &Known::label);
        return focus != things_.end() && !random_.one_in(4) ? *focus : random_.pick(things_);
    }

    /// One text is the favourite, so that a code is often given again.
    void use_the_menu() {
        for (std::uint32_t times = random_.pick({1U, 1U, 2U, 3U}); times > 0; --times) {
            const Control& clicked = random_.pick(controls_);
            const char* const text =
                random_.pick<const char*>({"1234", "1234", "1234", "1234", "7", "50000", "0", "x"});
            for (const Control& each : controls_) {
                if (each.takes_text && random_.below(controls_.size()) < 6 && !random_.one_in(4))
                    add(ScriptVerb::type, {word_operand(each.name), word_operand(text)});
            }
            add(ScriptVerb::click, {word_operand(clicked.name)});
        }
        // Many menus allow one try in some seconds.
        if (!request_.is_on_a_site && random_.one_in(2)) move_.push_back({.verb = Verb::wait, .amount = 10'000});
    }

    /// All that the mod has for a thing, since its new state may have made any of it possible.
    void tour(const Known& thing) {
        constexpr std::size_t tries_max = 6;
        std::vector<std::pair<SlotId, std::string>> fillers = fillers_of(thing);
        std::erase_if(fillers, [&](const auto& each) { return thing.entity->attachment_in(each.first) != nullptr; });
        for (std::size_t tries = 0; tries < tries_max / 2 && !fillers.empty(); ++tries) {
            const auto [slot, item] = take_any(fillers);
            attach(thing, slot, item);
        }
        if (thing.type->cargo_cells > 0 && thing.entity->cargo.empty()) fill(thing);
        std::vector<const Repertoire::Use*> uses = uses_of(thing);
        for (std::size_t tries = 0; tries < tries_max && !uses.empty(); ++tries)
            try_use(*take_any(uses), thing, tries == 0 ? 6 : 1);
    }

    template <class Item>
    Item take_any(std::vector<Item>& items) {
        std::swap(items[random_.below(items.size())], items.back());
        Item taken = std::move(items.back());
        items.pop_back();
        return taken;
    }

    void try_anything() {
        const Known thing = any_thing();
        const std::uint32_t roll = random_.below(20);
        if (request_.is_on_a_site && roll < 3) return attach_to(thing);
        if (roll < 7) return use_on(thing);
        if (roll < 15) return handle(thing);
        if (roll < 17) return bring_another();
        if (roll == 17 && !repertoire_.recipes.empty()) return craft(random_.pick(repertoire_.recipes));
        if (!request_.is_on_a_site) pass_time();
    }

    void add(ScriptVerb verb, std::vector<Operand> operands, std::string option = {}) {
        const ScriptAction action{verb, std::move(operands), std::move(option)};
        move_.push_back(action.to_action(action.form().has_a_player ? player_ : PlayerIndex{}));
    }

    void add_do(const std::string& name, std::vector<Operand> operands) {
        move_.push_back({.verb = Verb::custom, .player = player_, .custom = CustomVerb{name, std::move(operands)}});
    }

    std::string name_of_class(const Known& thing) const { return std::string(world_.program.names[thing.type->name]); }
    const EntityClass& class_named(const std::string& name) const {
        return world_.config.entity_class(world_.name(name));
    }

    bool is_a_structure(const EntityClass& type) const {
        return type.script != nullptr && world_.is_a(*type.script, "BaseBuildingBase");
    }

    const Repertoire::Habits& habits_of(const Known& thing) const {
        static const Repertoire::Habits none;
        const auto found = repertoire_.habits.find(thing.type->script->name);
        return found == repertoire_.habits.end() ? none : found->second;
    }

    Known bring(const std::string& name, std::int64_t count = 1) {
        const auto label = id_at<Label>(free_label_++);
        if (const std::optional<TypeIndex> type = content_.names().types.find(name)) {
            move_.push_back({.verb = Verb::place, .label = label, .type = *type});
        } else {
            add(ScriptVerb::spawn, {label_operand(label), word_operand(name), word_operand(std::to_string(count))});
        }
        return things_.emplace_back(Known{label, &class_named(name)});
    }

    std::optional<Known> any_like(const std::string& name) {
        const Type* const script = class_named(name).script;
        std::vector<Known> alike;
        std::ranges::copy_if(things_, std::back_inserter(alike),
                             [&](const Known& each) { return script != nullptr && each.type->script->is_a(*script); });
        return alike.empty() ? std::nullopt : std::optional(random_.pick(alike));
    }

    Known find_or_bring(const std::string& name) {
        const std::optional<Known> found = any_like(name);
        return found && !random_.one_in(8) ? *found : bring(name);
    }

    /// Each game takes its own share of the classes that repeat a script.
    void bring_another() {
        if (repertoire_.items.empty() || things_.size() >= things_wanted_max) return;
        const std::size_t repeats = repertoire_.items.size() - repertoire_.distinct_items;
        const bool takes_a_repeat = repeats > 0 && random_.one_in(2);
        handle(bring(
            takes_a_repeat
                ? repertoire_.items[repertoire_.distinct_items + (request_.subject * 4 + random_.below(4)) % repeats]
                : repertoire_.items[random_.below(repertoire_.distinct_items)]));
    }

    /// What every item goes through at least once.
    void introduce(const std::string& name) {
        const Known item = bring(name);
        const Operand self = label_operand(item.label);
        maybe_send_a_first_event(item);
        ask_questions(item);
        if (!repertoire_.container.empty())
            add(ScriptVerb::put, {self, label_operand(find_or_bring(repertoire_.container).label)});
        add(ScriptVerb::take, {self});
        if (habits_of(item).can_be_deployed) deploy(item);
    }

    void maybe_send_a_first_event(const Known& thing) {
        const std::vector<std::string>& events = habits_of(thing).first_events;
        if (!events.empty() && random_.one_in(2))
            add(ScriptVerb::call, {label_operand(thing.label), word_operand(random_.pick(events))});
    }

    void deploy(const Known& kit) {
        add(ScriptVerb::deploy, {label_operand(kit.label), label_operand(id_at<Label>(free_label_++))});
    }

    void ask_questions(const Known& thing) {
        for (const std::string& question : habits_of(thing).questions)
            add(ScriptVerb::call, {label_operand(thing.label), word_operand(question)}, "1");
    }

    /// What any thing can go through.
    void handle(const Known& thing) {
        const Repertoire::Habits& habits = habits_of(thing);
        const Operand self = label_operand(thing.label);
        if (thing.entity == nullptr || random_.one_in(8)) ask_questions(thing);
        const bool is_a_site = content_.names().types.find(name_of_class(thing)).has_value();
        if (thing.entity == nullptr && !is_a_site) maybe_send_a_first_event(thing);
        switch (random_.below(habits.can_be_deployed ? 11 : 8)) {
            case 0: return add(ScriptVerb::take, {self});
            case 1: return add(ScriptVerb::put, {self, label_operand(random_.pick(things_).label)});
            case 2: return thing.type->cargo_cells > 0 ? fill(thing) : add(ScriptVerb::take, {self});
            case 3:
            case 4: return attach_to(thing);
            case 5: return attach_somewhere(thing);
            case 6: return is_a_site ? detach_from(thing) : random_.one_in(2) ? raid(thing) : detach_from(thing);
            case 7:
                if (!habits.stock_actions.empty()) add_do(random_.pick(habits.stock_actions), {self});
                return;
            default: return deploy(thing);
        }
    }

    void fill(const Known& container) {
        // The content may have tools that this game lacks.
        std::vector<const ToolSpec*> tools;
        for (const ToolSpec& tool : content_.spec().tools) {
            if (class_named(tool.name).script != nullptr) tools.push_back(&tool);
        }
        const bool takes_a_tool = !tools.empty() && (repertoire_.items.empty() || random_.one_in(2));
        const Known item = takes_a_tool                ? bring(random_.pick(tools)->name)
                           : repertoire_.items.empty() ? random_.pick(things_)
                                                       : find_or_bring(random_.pick(repertoire_.items));
        add(ScriptVerb::put, {label_operand(item.label), label_operand(container.label)});
    }

    void attach(const Known& owner, SlotId slot, const std::string& item) {
        const std::string name(world_.slot_name(slot));
        const auto count = random_.pick<std::int64_t>(
            {1, 1, std::max<std::int64_t>(1, static_cast<std::int64_t>(world_.config.stack_max_of(slot)))});
        if (!item.empty())
            add(ScriptVerb::attach,
                {label_operand(owner.label), word_operand(name), word_operand(std::to_string(count))}, item);
    }

    /// The mod's items that fit its slots, one for each.
    std::vector<std::pair<SlotId, std::string>> fillers_of(const Known& owner) {
        std::vector<std::pair<SlotId, std::string>> own;
        for (const SlotId slot : owner.type->slots) {
            const auto fillers = repertoire_.fillers.find(world_.slot_name(slot));
            if (fillers != repertoire_.fillers.end()) own.emplace_back(slot, random_.pick(fillers->second));
        }
        return own;
    }

    void attach_to(const Known& owner) {
        const std::vector<std::pair<SlotId, std::string>> own = fillers_of(owner);
        if (!own.empty() && !random_.one_in(3)) {
            const auto [slot, item] = random_.pick(own);
            return attach(owner, slot, item);
        }
        if (owner.type->slots.empty()) return;
        const SlotId slot = random_.pick(owner.type->slots);
        attach(owner, slot, std::string(world_.program.names[world_.config.item_for(slot)]));
    }

    void attach_somewhere(const Known& item) {
        for (const Known& owner : things_) {
            const auto slot = std::ranges::find_first_of(owner.type->slots, item.type->fits);
            if (slot != owner.type->slots.end()) return attach(owner, *slot, name_of_class(item));
        }
    }

    /// The thing, or now and then something that is attached to it.
    Operand aim_at(const Known& thing, std::uint32_t odds_of_an_attachment) {
        if (thing.entity == nullptr || thing.entity->attachments.empty() || !random_.one_in(odds_of_an_attachment))
            return label_operand(thing.label);
        return label_operand(thing.label,
                             '/' + std::string(world_.slot_name(random_.pick(thing.entity->attachments)->slot)));
    }

    void detach_from(const Known& thing) { add(ScriptVerb::take, {aim_at(thing, 1)}); }

    void raid(const Known& thing) {
        const DamageZone& zone = random_.pick(thing.type->zones);
        const Health damage = std::max(zone.health / random_.pick<Health>({1, 3, 10}), hit_point);
        add(ScriptVerb::damage,
            {label_operand(thing.label),
             word_operand(zone.name == ""_w ? "all" : std::string(world_.program.names[zone.name])),
             word_operand(format_thousandths(damage))},
            random_.pick<const char*>({"Bullet_762x39", "MeleeHatchet", "RGD5Grenade_Ammo"}));
    }

    /// The actions that the thing, or something on it, offers or is mentioned by.
    std::vector<const Repertoire::Use*> uses_of(const Known& thing) const {
        STOCKADE_ASSERT(thing.entity != nullptr);
        const auto is_here = [&](const std::string& name) {
            const Type* const script = class_named(name).script;
            const auto is_one = [&](const Entity* each) { return each->type->script->is_a(*script); };
            return script != nullptr &&
                   (is_one(thing.entity) || std::ranges::any_of(thing.entity->attachments, is_one));
        };
        std::vector<const Repertoire::Use*> likely;
        for (const Repertoire::Use& use : repertoire_.uses) {
            if (std::ranges::any_of(use.hints, is_here) ||
                std::ranges::any_of(use.offerers, is_here, &Repertoire::Offerer::name))
                likely.push_back(&use);
        }
        return likely;
    }

    void use_on(const Known& thing) {
        if (repertoire_.uses.empty() || thing.entity == nullptr) return;
        const std::vector<const Repertoire::Use*> likely = uses_of(thing);
        try_use(likely.empty() || random_.one_in(6) ? random_.pick(repertoire_.uses) : *random_.pick(likely), thing);
    }

    void try_use(const Repertoire::Use& use, std::optional<Known> near = {}, std::uint32_t times_max = 3) {
        const Repertoire::Offerer& offerer = random_.pick(use.offerers);
        const bool is_aimed_at = !offerer.is_held && !offerer.name.empty();
        const std::string hint = use.hints.empty() ? "" : random_.pick(use.hints);
        std::vector<Operand> operands;
        if (use.has_target) {
            const std::string& wanted = is_aimed_at ? offerer.name : hint;
            if (!near && wanted.empty() && things_.empty()) return;
            operands.push_back(aim_at(near             ? *near
                                      : wanted.empty() ? random_.pick(things_)
                                                       : find_or_bring(wanted),
                                      3));
        }
        const std::string& tool = offerer.is_held ? offerer.name : random_.one_in(3) ? hint : std::string();
        if (!tool.empty() && !is_a_structure(class_named(tool))) {
            // A labelled item keeps what earlier steps did to it.
            const std::optional<Known> own = any_like(tool);
            operands.push_back(own && random_.one_in(2) ? label_operand(own->label) : word_operand(tool));
        }
        for (std::uint32_t times = random_.pick({1U, 1U, times_max}); times > 0; --times) add_do(use.action, operands);
    }

    void craft(const Repertoire::Recipe& recipe) {
        constexpr std::int64_t plenty = 9999;
        const auto ingredient = [&](const Repertoire::Classes& classes) {
            const std::string& name = random_.pick(classes);
            const std::optional<Known> known = random_.one_in(2) ? any_like(name) : std::nullopt;
            return known ? *known : bring(name, plenty);
        };
        const Known held = ingredient(recipe.ingredients[0]);
        const Known other = ingredient(recipe.ingredients[1]);
        if (random_.one_in(3)) raid(other);
        add_do(recipe.name, {label_operand(held.label), label_operand(other.label)});
    }

    void pass_time() {
        const std::uint32_t roll = random_.below(6);
        if (roll < 2) return move_.push_back({.verb = Verb::restart});
        if (roll < 5)
            return move_.push_back({.verb = Verb::wait, .amount = random_.pick<std::int64_t>({500, 10'000, 600'000})});
        move_.push_back({.verb = random_.one_in(3) ? Verb::disconnect : Verb::connect,
                         .client = id_at<ClientIndex>(index_of(player_))});
    }

    const OwnMoveRequest& request_;
    const Repertoire& repertoire_;
    StandIn& world_;
    const Content& content_;
    Random random_;
    std::size_t free_label_;
    std::size_t subject_;
    PlayerIndex player_{};
    std::deque<Known> things_;       ///< which stay where they are as more are brought
    std::vector<Control> controls_;  ///< of the menu that this player has open
    std::vector<Action> move_;
};

}  // namespace

std::vector<Action> own_move(const OwnMoveRequest& request, const Repertoire& repertoire, Server& server,
                             const Content& content) {
    return OwnMove(request, repertoire, server, content).plan();
}

}  // namespace stockade::dayz
