#include "app/export/montage.h"

#define DISSOLVE (350 * MILLISECOND)

/* What cues change in a picture. */
typedef struct {
    PanelSet view;
    Spotlight spotlight;
    const char *caption; /* NULL leaves the scene's own */
    Nanos caption_time;
} Staging;

/* A part of the film with one staging and one speed. */
typedef struct {
    const StoryScene *scene;
    const Cue *cue; /* that begins it, or NULL */
    Staging staging;
    Nanos time;   /* of the screencast, at its first frame */
    double speed; /* 0 in a pause */
    int64_t first_frame, frame_count;
} Clip;

struct Montage {
    PixelSize size;
    int fps;
    GArray *clips;
    double seconds; /* Only their sum is rounded to frames, so that errors do not add up. */
    int64_t frame_count;
};

Nanos story_scene_start(const StoryScene *scene) {
    return scene->first_step ? screencast_time_of_step(scene->cast, scene->first_step - 1) : 0;
}

Nanos story_scene_end(const StoryScene *scene) {
    return scene->last_step ? screencast_time_of_step(scene->cast, scene->last_step)
                            : screencast_length(scene->cast);
}

/* A pause comes at the end of its step, when the entries are at rest. */
Nanos story_cue_time(const StoryScene *scene, const Cue *cue) {
    if (!cue->step)
        return story_scene_start(scene) + cue->at;
    Nanos start = screencast_time_of_step(scene->cast, cue->step - 1);
    Nanos end = screencast_time_of_step(scene->cast, cue->step);
    return cue->hold ? MAX(start, end - MILLISECOND) : start;
}

static void add_clip(Montage *montage, Clip clip, double nanos) {
    montage->seconds += nanos / SECOND;
    clip.first_frame = montage->frame_count;
    montage->frame_count = llround(montage->seconds * montage->fps);
    clip.frame_count = montage->frame_count - clip.first_frame;
    g_array_append_val(montage->clips, clip);
}

static void play_until(Montage *montage, Clip *clip, Nanos time) {
    add_clip(montage, *clip, (double)(time - clip->time) / clip->speed);
    clip->time = time;
}

/* At the scene's very end, the next step or frame would be shown. */
static void add_pause(Montage *montage, Clip clip, Nanos length) {
    clip.speed = 0;
    clip.time = MAX(MIN(clip.time, story_scene_end(clip.scene) - MILLISECOND), 0);
    add_clip(montage, clip, (double)length);
}

static void take_cue(Clip *clip, const Cue *cue) {
    clip->cue = cue;
    if (cue->sets_view)
        clip->staging.view = cue->view;
    if (cue->sets_spotlight)
        clip->staging.spotlight = cue->spotlight;
    if (cue->caption) {
        clip->staging.caption = cue->caption;
        clip->staging.caption_time = clip->time;
    }
}

static int compare_cues(const void *left, const void *right, void *scene) {
    Nanos a = story_cue_time(scene, *(const Cue *const *)left);
    Nanos b = story_cue_time(scene, *(const Cue *const *)right);
    return (a > b) - (a < b);
}

static void add_run(Montage *montage, const StoryScene *scene) {
    g_autoptr(GPtrArray) cues = g_ptr_array_new();
    for (guint i = 0; i < scene->cues->len; i++)
        g_ptr_array_add(cues, (void *)story_cue(scene, i));
    g_ptr_array_sort_with_data(cues, compare_cues, (void *)scene);
    Clip clip = {scene, .staging.view = scene->options.view, .time = story_scene_start(scene),
                 .speed = scene->options.speed};
    for (guint i = 0; i < cues->len; i++) {
        const Cue *cue = cues->pdata[i];
        play_until(montage, &clip, story_cue_time(scene, cue));
        clip.speed = cue->speed > 0 ? cue->speed : clip.speed;
        Clip cued = clip;
        take_cue(&cued, cue);
        if (cue->hold)
            add_pause(montage, cued, cue->hold);
        else
            clip = cued;
    }
    play_until(montage, &clip, story_scene_end(scene));
    add_pause(montage, clip, scene->hold);
}

Montage *montage_new(const Storyboard *board, PixelSize size, int fps) {
    Montage *montage = g_new(Montage, 1);
    *montage = (Montage){size, fps, .clips = g_array_new(FALSE, FALSE, sizeof(Clip))};
    for (size_t i = 0; i < board->scene_count; i++) {
        const StoryScene *scene = &board->scenes[i];
        if (scene->title)
            add_clip(montage, (Clip){.scene = scene}, (double)scene->hold);
        else
            add_run(montage, scene);
    }
    return montage;
}

void montage_free(Montage *montage) {
    if (!montage)
        return;
    g_array_unref(montage->clips);
    g_free(montage);
}

static const Clip *clip_at(const Montage *montage, size_t index) {
    return &g_array_index(montage->clips, Clip, index);
}

/* On a grid of its own from the clip's start, so that no frame of the page is lost or doubled. */
static Nanos time_in(const Montage *montage, const Clip *clip, int64_t frame) {
    if (clip->speed == 0)
        return clip->time;
    return clip->time + grid_time(frame - clip->first_frame, montage->fps / clip->speed);
}

static Shot shot_at(const Montage *montage, const StoryScene *scene, Staging staging, Nanos time) {
    if (scene->title)
        return (Shot){.scene = {.width = montage->size.width,
                                .height = montage->size.height,
                                .light_theme = scene->options.theme == THEME_LIGHT},
                      .title = scene->title,
                      .subtitle = scene->subtitle};
    Shot shot = {screencast_scene_at(scene->cast, time), .spotlight = staging.spotlight};
    shot.scene.view = staging.view;
    if (staging.caption)
        screencast_put_caption(scene->cast, &shot.scene, staging.caption, staging.caption_time,
                               time);
    return shot;
}

Shot montage_shot_of_cue(const Montage *montage, const Cue *cue) {
    const Clip *clip = clip_at(montage, 0);
    while (clip->cue != cue)
        clip++;
    return shot_at(montage, clip->scene, clip->staging, clip->time);
}

static bool look_alike(const Clip *left, const Clip *right) {
    Spotlight a = left->staging.spotlight, b = right->staging.spotlight;
    return left->scene == right->scene && left->staging.view == right->staging.view &&
           a.panel == b.panel && a.line == b.line && a.pane == b.pane;
}

/* The latest clip before this one that was seen, and looked different. NULL if there is none. */
static const Clip *clip_before_change(const Montage *montage, size_t index) {
    for (size_t i = index; i-- > 0;)
        if (clip_at(montage, i)->frame_count &&
            !look_alike(clip_at(montage, i), clip_at(montage, index)))
            return clip_at(montage, i);
    return NULL;
}

static FilmFrame frame_at(const void *context, int64_t number) {
    const Montage *montage = context;
    size_t index = montage->clips->len - 1;
    while (clip_at(montage, index)->first_frame > number)
        index--;
    const Clip *clip = clip_at(montage, index), *before = clip_before_change(montage, index);
    Nanos time = time_in(montage, clip, number);
    FilmFrame frame = {.shot = shot_at(montage, clip->scene, clip->staging, time)};
    if (!before)
        return frame;
    int64_t change = before->first_frame + before->frame_count;
    float done = (float)grid_time(number - change + 1, montage->fps) / DISSOLVE;
    if (done >= 1)
        return frame;
    /* Within a scene both views show the same moment, and the same caption. */
    Staging earlier = clip->staging;
    earlier.view = before->staging.view;
    earlier.spotlight = before->staging.spotlight;
    frame.fading = before->scene == clip->scene ? shot_at(montage, clip->scene, earlier, time)
                                                : shot_at(montage, before->scene, before->staging,
                                                          time_in(montage, before, change - 1));
    frame.fading_share = 1 - done * done * (3 - 2 * done);
    return frame;
}

Film montage_film(const Montage *montage) {
    return (Film){montage->size.width,          montage->size.height, montage->fps,
                  MAX(montage->frame_count, 1), .context = montage,   .frame_at = frame_at};
}
