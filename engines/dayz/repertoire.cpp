#include "engines/dayz/repertoire.hpp"

#include <algorithm>
#include <set>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "engines/dayz/lints/walk.hpp"
#include "engines/dayz/server.hpp"
#include "formats/config/values.hpp"

namespace stockade::dayz {
namespace {

constexpr std::size_t hints_max = 12;
constexpr std::size_t offerers_max = 16;
constexpr std::size_t ingredients_max = 6;

/// Most of what a holder does with an item, such as eating it, needs a body.
bool switches_it(const Type& action) {
    const auto starts_it = [&](std::string_view word) { return action.name.starts_with(word); };
    return std::ranges::any_of(std::array{"ActionTurnO", "ActionOpen", "ActionClose"}, starts_it);
}

class Survey {
public:
    Survey(Server& server, const ContentSpec& content) : server_(server), world_(server.world), content_(content) {}

    Repertoire take() && {
        world_.machine.marks_coverage = false;
        list_classes();
        list_items();
        list_fillers();
        find_stock_callers();
        look_at_offers("");
        for (std::size_t at = 0; at < found_.distinct_items; ++at) look_at_offers(found_.items[at]);
        for (const StructureSpec& type : content_.structures) look_at_offers(type.name);
        for (const ToolSpec& tool : content_.tools) look_at_offers(tool.name);
        find_missing_offerers();
        for (auto& [name, use] : uses_) found_.uses.push_back(std::move(use));
        list_recipes();
        return std::move(found_);
    }

private:
    struct Spawnable {
        const config::Entry* entry = nullptr;
        const Type* script = nullptr;
    };

    /// Weapons, creatures and vehicles need far more of the engine than the stand-in has.
    void list_classes() {
        const std::vector<const config::Entry*> classes = world_.game->config.root().at({"CfgVehicles"}).classes();
        std::set<const config::Entry*> parents;
        for (const config::Entry* entry : classes) parents.insert(entry->parent());
        for (const config::Entry* entry : classes) {
            // One with heirs and no model is there only for them, whatever its scope.
            if (parents.contains(entry) && config::text_of(*entry, "model").empty()) continue;
            const double scope = number_in(config::text_of(*entry, "scope"));
            if (scope != 2 && (scope != 1 || !entry->is_judged() || entry->name().ends_with("Placing"))) continue;
            const Type* const script = script_class_of(world_.program, *entry);
            const bool is_a_building =
                script != nullptr && world_.is_a(*script, "House") && entry->is_judged() && has_a_judged_layer(*script);
            if (is_a_building || (script != nullptr && scope == 2 && world_.is_a(*script, "ItemBase")))
                spawnable_.push_back({entry, script});
        }
    }

    /// The nearest of the scripts' classes that descends from `wanted`, with a mod's before the game's.
    const Spawnable* example_of(const Type& wanted) const {
        const Spawnable* best = nullptr;
        const auto rank = [](const Spawnable& each) { return std::pair(!each.entry->is_judged(), each.script->depth); };
        for (const Spawnable& each : spawnable_) {
            if (each.script->is_a(wanted) && (best == nullptr || rank(each) < rank(*best))) best = &each;
        }
        return best;
    }

    bool is_a_structure(std::string_view name) const {
        return std::ranges::count(content_.structures, name, &StructureSpec::name) > 0;
    }

    void list_items() {
        std::set<const Type*> scripts;
        Repertoire::Classes repeats;
        const auto add = [&](const Spawnable& each) {
            if (is_a_structure(each.entry->name())) return;
            const bool is_new = scripts.insert(each.script).second;
            if (is_new || each.entry->is_judged()) (is_new ? found_.items : repeats).emplace_back(each.entry->name());
        };
        for (const Spawnable& each : spawnable_) {
            if (each.entry->is_judged()) add(each);
        }
        // A class of the game's that a mod reopens gets one item to stand for all.
        for (const Type& type : world_.program.types) {
            const bool is_played = std::ranges::any_of(scripts, [&](const Type* each) { return each->is_a(type); });
            if (const Spawnable* const example = has_a_judged_layer(type) && !is_played ? example_of(type) : nullptr)
                add(*example);
        }
        // A mod's rules for placing are for the game's kits too.
        if (const Type* const placing = world_.program.find_type("ActionDeployObject");
            placing != nullptr && has_a_judged_layer(*placing)) {
            for (const Spawnable& each : spawnable_) {
                if (std::ranges::count(content_.structures, each.entry->name(), &StructureSpec::kit) > 0) add(each);
            }
        }
        if (Type* const container = world_.program.find_type("WoodenCrate")) {
            if (const Spawnable* const example = example_of(*container)) found_.container = example->entry->name();
        }
        found_.distinct_items = found_.items.size();
        std::ranges::copy_if(repeats, std::back_inserter(found_.items),
                             [&](const std::string& name) { return std::ranges::count(found_.items, name) == 0; });
    }

    void list_fillers() {
        const auto fillers_of = [&](SlotId slot) -> Repertoire::Classes& {
            return found_.fillers[std::string(world_.slot_name(slot))];
        };
        for (const std::string& item : found_.items) {
            for (const SlotId slot : world_.config.entity_class(world_.name(item)).fits)
                fillers_of(slot).push_back(item);
        }
        enforce::for_each_declaration(world_.program.syntax(), [&](const enforce::Origin& declaration) {
            if (!declaration.is_judged()) return;
            for_each_node(declaration.node, [&](const enforce::Node& node) {
                const SlotId slot =
                    node.kind == enforce::Node::Kind::string ? world_.config.slot_named(node.name) : SlotId::none;
                const Name item = slot == SlotId::none ? ""_w : world_.config.item_for(slot);
                if (item != ""_w && fillers_of(slot).empty()) fillers_of(slot).emplace_back(world_.program.names[item]);
            });
        });
    }

    bool overrides(const Object& object, std::string_view method) const {
        const Function* const found = world_.machine.method_of(object, world_.name(method), 0);
        return found != nullptr && found->overridden != nullptr && found->origin.is_judged();
    }

    std::vector<std::string> questions_to(const Object& object) const {
        std::vector<std::string> names;
        for (const Function* method : object.methods) {
            if (method == nullptr || method->is_static || !method->parameters.empty() || !method->origin.is_judged())
                continue;
            const Function* first = method;
            while (first->overridden != nullptr) first = first->overridden;
            const std::string_view name = world_.program.names[method->name];
            const auto starts_it = [&](std::string_view word) { return name.starts_with(word); };
            const bool is_a_question =
                name.ends_with("Override") ||
                std::ranges::any_of(std::array{"Is", "Can", "Has", "Get", "Use", "Do"}, starts_it);
            if (!first->origin.is_in_a_mod() && method->result->kind != Kind::any && is_a_question)
                names.emplace_back(name);
        }
        if (overrides(object, "NameOverride")) names.emplace_back("GetDisplayName");
        if (overrides(object, "DescriptionOverride")) names.emplace_back("GetTooltip");
        return names;
    }

    void look_at_offers(const std::string& name) {
        world_.machine.reset_step_budget();
        const Entity* const entity = name.empty() ? &world_.player(0) : world_.spawn(world_.name(name));
        const Object* const object = entity == nullptr ? nullptr : world_.machine.heap.find(entity->object);
        if (object == nullptr) return;
        Repertoire::Habits& habits = found_.habits[object->type->name] = {.questions = questions_to(*object)};
        for (const char* event : {"EEOnCECreate", "OnDebugSpawn"}) {
            if (overrides(*object, event)) habits.first_events.emplace_back(event);
        }
        const bool is_of_the_mod = has_a_layer_by(object->type, enforce::Author::judged);
        for (const Offer& offer : offers_of(world_, *entity)) {
            const bool deploys = world_.machine.is_true(world_.send(offer.action, "IsDeploymentAction"));
            habits.can_be_deployed = habits.can_be_deployed || deploys;
            // The verbs of building play the game's actions on parts, and a mod's changes to them.
            if (deploys || (classes_.needs_a_choice(*offer.type) && !classes_.stands_for(*offer.type, Verb::use)))
                continue;
            const bool is_the_flags = !is_declared_by_a_mod(*offer.type) && classes_.stands_for(*offer.type, Verb::use);
            if (has_a_judged_layer(*offer.type) || is_the_flags || stock_callers_.contains(offer.type)) {
                add_offerer(offer, name);
            } else if (is_of_the_mod && (!offer.is_for_its_holder || switches_it(*offer.type))) {
                habits.stock_actions.push_back(offer.type->name);
            }
        }
    }

    /// The game's actions that call what an item of the mod's overrides, such as lighting it. A method that many of
    /// them call says nothing.
    void find_stock_callers() {
        constexpr std::size_t callers_max = 2;
        std::vector<const Type*> actions;
        for (const Type& type : world_.program.types) {
            if (type.name.starts_with("Action") && type.layers.size() == 1 && !type.layers.front().is_in_a_mod() &&
                equals_ignoring_case(file_name_of(type.layers.front().script->file), type.name + ".c"))
                actions.push_back(&type);
        }
        for (const std::string& item : std::span(found_.items).first(found_.distinct_items)) {
            for (const std::string& method : overridden_in(*world_.config.entity_class(world_.name(item)).script)) {
                const auto [known, is_new] = callers_.try_emplace(method);
                const auto calls_it = [&](const Type* action) {
                    return mentions(action->layers.front(), '.' + method + '(');
                };
                if (is_new) std::ranges::copy_if(actions, std::back_inserter(known->second), calls_it);
                for (const Type* action : known->second) {
                    if (known->second.size() <= callers_max && std::ranges::count(stock_callers_[action], item) == 0)
                        stock_callers_[action].push_back(item);
                }
            }
        }
    }

    /// The names of the game's methods that take a parameter, and that the class's own layers override.
    std::set<std::string> overridden_in(const Type& item) const {
        std::set<std::string> names;
        for (const Type* type = &item; type != nullptr && is_declared_by_a_mod(*type); type = type->parent) {
            for (const Function* each : type->functions) {
                if (each->origin.is_judged() && each->overridden != nullptr && !each->parameters.empty())
                    names.emplace(world_.program.names[each->name]);
            }
        }
        return names;
    }

    static bool mentions(const enforce::Origin& declaration, const std::string& text) {
        return declaration.script->text.find(text) != std::string_view::npos;
    }

    /// An action may be offered by one of the game's items that nothing else brings into play.
    void find_missing_offerers() {
        constexpr std::size_t looks_max = 3;
        for (std::size_t id = 0, count = world_.program.types.size(); id < count; ++id) {
            const Type& action = world_.program.types[id];
            const bool is_wanted =
                stock_callers_.contains(&action) || (action.name.starts_with("Action") && has_a_judged_layer(action));
            const auto offers_it = [&, text = "AddAction(" + action.name + ')'](const enforce::Origin& layer) {
                return mentions(layer, text);
            };
            std::size_t looks = 0;
            for (std::size_t other = 0; other < count; ++other) {
                const Type& type = world_.program.types[other];
                if (!is_wanted || looks == looks_max || (looks == 0 && uses_.contains(action.name))) break;
                const Spawnable* const example =
                    type.is_complete && std::ranges::any_of(type.layers, offers_it) ? example_of(type) : nullptr;
                if (example == nullptr) continue;
                look_at_offers(std::string(example->entry->name()));
                ++looks;
            }
        }
    }

    void add_offerer(const Offer& offer, const std::string& offerer) {
        const auto [known, is_new] = uses_.try_emplace(offer.type->name);
        Repertoire::Use& use = known->second;
        if (is_new)
            use = {offer.type->name,
                   {},
                   stock_callers_.contains(offer.type) ? stock_callers_.at(offer.type) : hints_of(*offer.type),
                   world_.machine.is_true(world_.send(offer.action, "HasTarget"))};
        if (use.offerers.size() < offerers_max) use.offerers.push_back({offerer, offer.is_for_its_holder});
    }

    Repertoire::Classes hints_of(const Type& action) {
        Repertoire::Classes hints;
        std::set<const Type*> seen;
        const auto add = [&](const Type* type) {
            // Casts to the most general classes say nothing.
            if (type == nullptr || !type->is_complete || world_.game_names["ItemBase"]->is_a(*type) ||
                !seen.insert(type).second)
                return;
            const Spawnable* const example = hints.size() < hints_max ? example_of(*type) : nullptr;
            if (example != nullptr) hints.emplace_back(example->entry->name());
        };
        for (const Type* type = &action; type != nullptr && has_a_judged_layer(*type); type = type->parent) {
            for (Function* method : type->functions) {
                walk(body_of(world_.program, *method), [&](const Code& code) {
                    if (code.op == Op::cast || code.op == Op::local) add(code.type);
                    if (is_text(code) && server_.can_place(world_.machine.text(code.constant)))
                        add(world_.config.entity_class(code.constant.string()).script);
                });
            }
        }
        return hints;
    }

    /// An ingredient may be named by a class that only others inherit from.
    Repertoire::Classes items_named_in(const Value& list) {
        Repertoire::Classes items;
        for (const Value& name : items_in(world_.machine, list)) {
            const config::Entry* const wanted = world_.config.entity_class(name.string()).entry;
            const auto is_one = [&](const Spawnable& each) {
                const config::Entry* entry = each.entry;
                while (entry != nullptr && entry != wanted) entry = entry->parent();
                return entry != nullptr;
            };
            std::vector<Spawnable> fitting;
            std::ranges::copy_if(spawnable_, std::back_inserter(fitting), is_one);
            const auto others =
                std::ranges::stable_partition(fitting, [](const Spawnable& each) { return each.entry->is_judged(); });
            fitting.erase(others.empty() ? fitting.end() : std::next(others.begin()), fitting.end());
            for (const Spawnable& each : fitting) {
                if (items.size() < ingredients_max) items.emplace_back(each.entry->name());
            }
        }
        return items;
    }

    void list_recipes() {
        for (const Value& each : recipes_of(world_, world_.player(0))) {
            const Object* const recipe = world_.machine.heap.find(each);
            const std::span<const Value> lists = items_in(world_.machine, world_.get_field(each, "m_Ingredients"));
            if (recipe == nullptr || !has_a_judged_layer(*recipe->type) || lists.size() < 2) continue;
            Repertoire::Recipe made{recipe->type->name, {items_named_in(lists[0]), items_named_in(lists[1])}};
            if (!made.ingredients[0].empty() && !made.ingredients[1].empty()) found_.recipes.push_back(std::move(made));
        }
    }

    Server& server_;
    StandIn& world_;
    const ContentSpec& content_;
    ActionClasses classes_{world_.program};
    std::vector<Spawnable> spawnable_;
    std::map<std::string, Repertoire::Use> uses_;
    std::map<std::string, std::vector<const Type*>> callers_;   ///< among the game's actions, by method
    std::map<const Type*, Repertoire::Classes> stock_callers_;  ///< each with the items that it calls
    Repertoire found_;
};

}  // namespace

Repertoire survey(Server& server, const ContentSpec& content) { return Survey(server, content).take(); }

std::vector<std::size_t> subjects_of(const Repertoire& repertoire, StandIn& world,
                                     std::span<const std::string> classes) {
    std::vector<Type*> types;
    types.reserve(repertoire.subjects());
    for (const std::string& item : std::span(repertoire.items).first(repertoire.distinct_items))
        types.push_back(world.config.entity_class(world.name(item)).script);
    for (const Repertoire::Use& use : repertoire.uses) types.push_back(world.program.find_type(use.action));
    for (const Repertoire::Recipe& recipe : repertoire.recipes) types.push_back(world.program.find_type(recipe.name));

    std::vector<std::size_t> subjects;
    for (const std::string& name : classes) {
        const Type* const wanted = world.program.find_type(name);
        std::vector<std::size_t> its_own;
        for (std::size_t at = 0; at < types.size() && wanted != nullptr; ++at) {
            if (types[at] != nullptr && world.program.complete(*types[at]).is_a(*wanted)) its_own.push_back(at);
        }
        if (2 * its_own.size() <= types.size()) subjects.insert(subjects.end(), its_own.begin(), its_own.end());
    }
    return subjects;
}

}  // namespace stockade::dayz
