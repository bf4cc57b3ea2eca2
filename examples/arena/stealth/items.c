/* Items, and the bot that collects them. */
#include "stealth/kinds.h"

#include "bot.h"
#include "item.h"

FORWARD_TRACE(bot)
FORWARD_TRACE(item)

void take_item(Agent *agent, Agent *loot)
{
    if (agent_tell(loot, "take", NULL, 0)) {
        world_show(agent->world, EFFECT_SPARK, loot->position, loot->position);
        loot->hidden = true; /* or another could take it before the message arrives */
    }
}

/* A bot's partner is the item that it has shunned. */
static const Agent *nearest_item(const Agent *agent)
{
    const Agent *shunned = world_agent(agent->world, agent->partner);
    const Agent *nearest = NULL;
    GridSearch search =
        grid_search(&agent->world->grid, agent->position, agent->kind->sight, TAG_ITEM);
    for (const GridPoint *point; (point = grid_next(&search));) {
        const Agent *loot = world_agent_at(agent->world, point->id);
        if (loot && loot != shunned && !loot->hidden &&
            agent_distance(agent, loot) < agent_distance(agent, nearest) &&
            agent_perceives(agent, loot->position, IN_LINE)) {
            nearest = loot;
        }
    }
    return nearest;
}

void pick_item(Agent *agent)
{
    agent_set_target(agent, nearest_item(agent));
}

bool sees_an_item(const Agent *agent)
{
    return nearest_item(agent) != NULL;
}

/* Counts the items that are there, and gives the place of the one with this number. */
static uint32_t count_items(const World *world, uint32_t number, Vec *place)
{
    uint32_t count = 0;
    GridSearch search = grid_search(&world->grid, (Vec){0, 0}, INFINITY, TAG_ITEM);
    for (const GridPoint *point; (point = grid_next(&search));) {
        const Agent *loot = world_agent_at(world, point->id);
        if (loot && !loot->hidden && count++ == number) {
            *place = point->position;
        }
    }
    return count;
}

void go_to_any_item(Agent *agent, float share)
{
    Vec place = agent->home;
    const uint32_t count = count_items(agent->world, 0, &place);
    count_items(agent->world, (uint32_t)(share * (float)count), &place);
    agent_go_to(agent, place);
}

static const Mood bot_moods[] = {
    {BOT_STATE_TAKE, YELLOW, "mine!", POSE_USUAL},
    {BOT_STATE_GIVE_UP, GREY, "oh well", POSE_LOW},
    {BOT_STATE_FETCH, YELLOW, NULL, POSE_USUAL},
    {BOT_STATE_ROAM, CYAN, NULL, POSE_USUAL},
};

/* Its machine asks what it wants to know through queries, so it needs no `sense`. */
const Kind bot_kind = {
    .machine = &bot_machine,
    .radius = 0.4F,
    .sight = 7,
    .is_extra = true,
    .plans_ways = true,
    .shape = SHAPE_ROBOT,
    .sprite = "B",
    MOODS(bot_moods),
};

static const Mood item_moods[] = {
    {ITEM_STATE_AVAILABLE, YELLOW, NULL, POSE_USUAL},
    {ITEM_STATE_TAKEN, GREY, NULL, POSE_GONE},
};

const Kind item_kind = {
    .machine = &item_machine,
    .tags = TAG_ITEM,
    .radius = 0.3F,
    .shape = SHAPE_GEM,
    .sprite = "$",
    MOODS(item_moods),
};
