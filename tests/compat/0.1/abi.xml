<abi-corpus version='2.1' architecture='elf-amd-x86_64'>
  <elf-function-symbols>
    <elf-symbol name='cb_air_begin_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_can_reach' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_cast_agent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_cast_ray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_cast_sphere' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_continue_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_find_nearest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_find_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_displace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_look_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_set_clamped' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_set_mode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_mover_set_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_movers_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_query_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_query_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_query_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_rebuild' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_smooth_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_test_point' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_air_undo_rebuild' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_batch_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_decode_instances' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_decode_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_get_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_get_part' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_art_normal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_blanket_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_blanket_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_blanket_throw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_blanket_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_aim' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_commit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_displace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_face' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_get_age_s' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_get_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_get_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_go_to' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_has_reached' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_look' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_play' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_roll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_run_named' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_signal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bot_strike' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_add_branch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_draw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_get_awareness' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_place' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_register_condition' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_register_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_register_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_report_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_report_animation' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_report_attack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_report_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_report_noise' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_set_difficulty' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_set_interactables' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_set_player' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_bots_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_chain_align' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_collision_cast_box' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_collision_cast_ray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_collision_cast_sphere' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_collision_test_sight' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_startle' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_critters_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_follow' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_set_clamped' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_crowd_steer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_curve_point' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_cutout_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_cutout_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_cutout_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_forbid' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_force' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_get_incident' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_director_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_event_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_follower_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_follower_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_follower_set_goal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_follower_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_cover' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_cull' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_get_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_hibernates_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_impostor_decode_mesh' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_impostor_get_atlas' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_impostor_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_impostor_next_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_impostor_uv' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_light_cube_shade' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_light_get_sky' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_light_sample' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_light_sample_many' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_mark_kind_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_markup_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_markup_find_best' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_markup_find_nearest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_medium_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_begin_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_can_reach' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_cast_ray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_continue_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_dock' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_nearest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_platform' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_random_point' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_find_route' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_query_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_query_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_set_area_cost' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_nav_set_link_cost' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_add_danger' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_demote' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_get_arrays' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_offer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_place' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_promote' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_restart' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pedestrians_withdraw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_pin_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_set_dock' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_set_pose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_to_local' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_platform_to_world' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_blend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_get_slot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_invalidate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_next_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_probe_cache_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_region_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_region_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_region_set_cost' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_region_set_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawn_district' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawn_get_cutout' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawn_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawn_get_slot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawn_tag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawns_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawns_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_spawns_find_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_status_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_check_place' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_check_zone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_enter_interior' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_get_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_leave_interior' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_remove_viewer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_set_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_set_viewer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_streamer_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_cancel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_get_arm' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_get_poses' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_offer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_report_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_scan' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_set_difficulty' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_set_fighting' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_swarm_withdraw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_sync_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_texture_find_zone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_texture_get_mips' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_get_car' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_get_light' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_poll' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_set_chase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_set_density' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_set_obstacles' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_traffic_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_begin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_interrupt' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_transition_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_find_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_query_air' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_query_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_query_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_query_ground' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_set_medium_cost' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_set_root_motion' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_trip_set_transition_cost' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_get_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_get_part' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_joint_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_vertex_player_sample' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_warp_advance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_whip_blend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_whip_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_whip_destroy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_whip_reset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_whip_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_close' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_file_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_find_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_find_zone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_get_change' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_get_state_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_get_zone_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_load_near' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_load_zone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_reload' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_reload_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_restore' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_save' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_set_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_state_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_state_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_unload_zone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_zone_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='cb_world_zone_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_box' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_mode' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_mover_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_mover_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_query_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_rebuild_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_smooth_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_air_smooth_result' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_allocator' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_animation_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_art_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_art_instance' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_art_part' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_art_vertex' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_awareness' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_blanket_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_blanket_state' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_body' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_awareness' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_command_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_drawer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_outcome' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_player' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_sighting' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bot_state_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_bots_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_car' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_car_hold' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_cause_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_chain_alignment' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_change_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_collision_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_critter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_critter_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_critter_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_critters_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_crowd_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_curve' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_curve_fit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_cutout_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_cutout_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_director_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_director_pace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_ending' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_event_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_file_system' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_follower_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_follower_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_ground_intent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_ground_intent_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_ground_mover_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_ground_mover_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernate_change' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernate_draw' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernate_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernate_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernate_view' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_hibernates_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_impostor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_impostor_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_impostor_layer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_impostor_side' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_impostor_vertex' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_incident' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_light_cube' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_mark' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_mark_cone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_mark_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_mark_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_cause' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_hit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_path' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_path_link' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_query_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_route' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_nav_why' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pedestrian_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pedestrian_arrays' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pedestrian_level' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pedestrian_slot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pedestrians_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pin_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_player_action' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_pose' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_probe_blend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_probe_cache_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_probe_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_probe_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_promotion' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_region_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_root_key' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_root_motion' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_rotation_anchor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_sky' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_spawn_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_spawn_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_spawn_slot' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_spawn_subject' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_state_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_stream_event' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_stream_event_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_streamer_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_streamer_stats' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_swarm_arm_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_swarm_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_swarm_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_swarm_target' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_sync_guest' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_sync_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_texture' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_texture_alpha' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_texture_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_texture_mip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_texture_mips' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_tick' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_traffic_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_traffic_light' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_traffic_obstacle' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_transition_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_transition_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_transition_refusal' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_transition_step' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_translation_anchor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_trip' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_trip_leg' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_trip_query_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_trip_request' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_vec3' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_vertex_frame' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_vertex_part' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_vertex_player_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_vertex_player_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_warp' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_warp_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_whip_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_whip_input' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_world_change' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_world_def' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_zone_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='type_cb_zone_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='outline.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <array-type-def dimensions='1' type-id='731a2a13' size-in-bits='384' id='1682fdf6'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaee237b' size-in-bits='16128' id='2a915863'>
      <subrange length='36' type-id='f0981eeb' id='ae666bde'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a5e17f54' size-in-bits='2880' id='c0f626fb'>
      <subrange length='15' type-id='f0981eeb' id='8484ba73'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eb69ee45' size-in-bits='384' id='43dc59aa'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eb69ee45' size-in-bits='768' id='3feb5de8'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='8192' id='b54ce520'>
      <subrange length='1024' type-id='f0981eeb' id='c60446f8'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='32' id='8e0573fd'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='128' id='a60463d4'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='256' id='ea094c0e'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <enum-decl name='cb_air_mode' id='869b8ffc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_AIR_HOVER' value='0'/>
      <enumerator name='CB_AIR_GLIDE' value='1'/>
    </enum-decl>
    <enum-decl name='cb_animation_event' id='c0cd44ff'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_ANIMATION_STARTED' value='0'/>
      <enumerator name='CB_ANIMATION_IMPACT' value='1'/>
      <enumerator name='CB_ANIMATION_ENDED' value='2'/>
    </enum-decl>
    <enum-decl name='cb_awareness' id='0bf78847'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_AWARENESS_UNAWARE' value='0'/>
      <enumerator name='CB_AWARENESS_SUSPICIOUS' value='1'/>
      <enumerator name='CB_AWARENESS_SEARCHING' value='2'/>
      <enumerator name='CB_AWARENESS_ENGAGED' value='3'/>
    </enum-decl>
    <enum-decl name='cb_bot_command_kind' id='2ee6a2a8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_COMMAND_GO_TO' value='0'/>
      <enumerator name='CB_COMMAND_FACE' value='1'/>
      <enumerator name='CB_COMMAND_PLAY' value='2'/>
      <enumerator name='CB_COMMAND_WAIT' value='3'/>
      <enumerator name='CB_COMMAND_PATROL' value='4'/>
      <enumerator name='CB_COMMAND_RUN' value='5'/>
    </enum-decl>
    <enum-decl name='cb_bot_outcome' id='0f62b500'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_BOT_RUNNING' value='0'/>
      <enumerator name='CB_BOT_DONE' value='1'/>
      <enumerator name='CB_BOT_FAILED' value='2'/>
    </enum-decl>
    <enum-decl name='cb_car_hold' id='77ba6b1c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CAR_FREE' value='0'/>
      <enumerator name='CB_CAR_BEHIND_CAR' value='1'/>
      <enumerator name='CB_CAR_AT_LIGHT' value='2'/>
      <enumerator name='CB_CAR_AT_JUNCTION' value='3'/>
      <enumerator name='CB_CAR_AT_PLAYER' value='4'/>
      <enumerator name='CB_CAR_AT_OBSTACLE' value='5'/>
      <enumerator name='CB_CAR_AT_CHECKPOINT' value='6'/>
      <enumerator name='CB_CAR_AT_CHASE' value='7'/>
      <enumerator name='CB_CAR_AT_END' value='8'/>
    </enum-decl>
    <enum-decl name='cb_cause_kind' id='31d93834'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CAUSE_REGION' value='0'/>
      <enumerator name='CB_CAUSE_STATE' value='1'/>
      <enumerator name='CB_CAUSE_ONE_WAY' value='2'/>
      <enumerator name='CB_CAUSE_AREA' value='3'/>
      <enumerator name='CB_CAUSE_LINK_KIND' value='4'/>
      <enumerator name='CB_CAUSE_CUTOUT' value='5'/>
      <enumerator name='CB_CAUSE_GAP' value='6'/>
    </enum-decl>
    <enum-decl name='cb_change_kind' id='b71757c9'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CHANGE_ZONE_ARRIVED' value='0'/>
      <enumerator name='CB_CHANGE_ZONE_LEFT' value='1'/>
      <enumerator name='CB_CHANGE_ZONE_ALTERED' value='2'/>
      <enumerator name='CB_CHANGE_ASSET_ARRIVED' value='3'/>
      <enumerator name='CB_CHANGE_ASSET_LEFT' value='4'/>
    </enum-decl>
    <enum-decl name='cb_critter_action' id='1e6a8ce8'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CRITTER_IDLE' value='0'/>
      <enumerator name='CB_CRITTER_WALKING' value='1'/>
      <enumerator name='CB_CRITTER_FLEEING' value='2'/>
      <enumerator name='CB_CRITTER_WAITING' value='3'/>
      <enumerator name='CB_CRITTER_RETURNING' value='4'/>
    </enum-decl>
    <enum-decl name='cb_critter_kind' id='45e33f2c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CRITTER_BIRD' value='0'/>
      <enumerator name='CB_CRITTER_RAT' value='1'/>
    </enum-decl>
    <enum-decl name='cb_curve_fit' id='336752bd'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_FIT_WIDE' value='0'/>
      <enumerator name='CB_FIT_TIGHT' value='1'/>
      <enumerator name='CB_FIT_STRAIGHT' value='2'/>
    </enum-decl>
    <enum-decl name='cb_cutout_shape' id='025460ec'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_CUTOUT_BOX' value='0'/>
      <enumerator name='CB_CUTOUT_CYLINDER' value='1'/>
    </enum-decl>
    <enum-decl name='cb_ending' id='f07208f1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_ENDING_BY_GAME' value='0'/>
      <enumerator name='CB_ENDING_PLAYER_LEFT' value='1'/>
      <enumerator name='CB_ENDING_SITE_OFF' value='2'/>
      <enumerator name='CB_ENDING_LOAD_FAILED' value='3'/>
      <enumerator name='CB_ENDING_TIMED_OUT' value='4'/>
    </enum-decl>
    <enum-decl name='cb_event_kind' id='6587cf21'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_EVENT_LOST' value='0'/>
      <enumerator name='CB_EVENT_CRIME_STARTED' value='1'/>
      <enumerator name='CB_EVENT_CRIME_ENDED' value='2'/>
      <enumerator name='CB_EVENT_VIGNETTE_STARTED' value='3'/>
      <enumerator name='CB_EVENT_VIGNETTE_ENDED' value='4'/>
      <enumerator name='CB_EVENT_INCIDENT_DROPPED' value='5'/>
      <enumerator name='CB_EVENT_CRITTERS_SCATTERED' value='6'/>
      <enumerator name='CB_EVENT_CRITTERS_RETURNED' value='7'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_FLED' value='8'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_CALMED' value='9'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_REACTED' value='10'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_JOINED' value='11'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_LEFT' value='12'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_PROMOTED' value='13'/>
      <enumerator name='CB_EVENT_PEDESTRIAN_DEMOTED' value='14'/>
      <enumerator name='CB_EVENT_CAR_STOPPED' value='15'/>
      <enumerator name='CB_EVENT_COMMAND_DONE' value='16'/>
      <enumerator name='CB_EVENT_COMMAND_FAILED' value='17'/>
      <enumerator name='CB_EVENT_BOT_SIGNAL' value='18'/>
      <enumerator name='CB_EVENT_BOT_DROPPED' value='19'/>
      <enumerator name='CB_EVENT_MELEE_JOB' value='20'/>
      <enumerator name='CB_EVENT_RANGED_JOB' value='21'/>
      <enumerator name='CB_EVENT_JOB_STOLEN' value='22'/>
      <enumerator name='CB_EVENT_JOB_CANCELLED' value='23'/>
      <enumerator name='CB_EVENT_SPECIAL_ATTACK' value='24'/>
      <enumerator name='CB_EVENT_AIR_AGGRESSION' value='25'/>
      <enumerator name='CB_EVENT_BEAT_TO_THE_PUNCH' value='26'/>
      <enumerator name='CB_EVENT_ATTACK_WARNING' value='27'/>
      <enumerator name='CB_EVENT_ATTACK_HIT' value='28'/>
      <enumerator name='CB_EVENT_ATTACK_MISSED' value='29'/>
      <enumerator name='CB_EVENT_SHOT_FIRED' value='30'/>
      <enumerator name='CB_EVENT_BOT_REACTED' value='31'/>
      <enumerator name='CB_EVENT_BOT_RESPONDED' value='32'/>
      <enumerator name='CB_EVENT_BOT_DIED' value='33'/>
      <enumerator name='CB_EVENT_REPOSITION' value='34'/>
      <enumerator name='CB_EVENT_BOT_SUSPICIOUS' value='35'/>
      <enumerator name='CB_EVENT_BOT_ALERTED' value='36'/>
      <enumerator name='CB_EVENT_BOT_CALMED' value='37'/>
      <enumerator name='CB_EVENT_TARGET_CHANGED' value='38'/>
      <enumerator name='CB_EVENT_BOT_SEARCHING' value='39'/>
      <enumerator name='CB_EVENT_TAKEDOWN' value='40'/>
      <enumerator name='CB_EVENT_BODY_FOUND' value='41'/>
      <enumerator name='CB_EVENT_TASK_STARTED' value='42'/>
      <enumerator name='CB_EVENT_TASK_DONE' value='43'/>
      <enumerator name='CB_EVENT_TASK_CANCELLED' value='44'/>
      <enumerator name='CB_EVENT_TARGET_SEIZED' value='45'/>
      <enumerator name='CB_EVENT_ARM_REFUSED' value='46'/>
      <enumerator name='CB_EVENT_ARM_TRADED' value='47'/>
      <enumerator name='CB_EVENT_ARM_HURT' value='48'/>
      <enumerator name='CB_EVENT_ARM_DIED' value='49'/>
      <enumerator name='CB_EVENT_FORMATION_CHANGED' value='50'/>
      <enumerator name='CB_EVENT_STANCE_CHANGED' value='51'/>
      <enumerator name='CB_EVENT_TAKEOFF' value='52'/>
      <enumerator name='CB_EVENT_DIVE' value='53'/>
      <enumerator name='CB_EVENT_SURFACE' value='54'/>
      <enumerator name='CB_EVENT_LAND' value='55'/>
      <enumerator name='CB_EVENT_EVADE' value='56'/>
    </enum-decl>
    <enum-decl name='cb_ground_intent_kind' id='f05a5b77'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_GROUND_STAND' value='0'/>
      <enumerator name='CB_GROUND_TARGET' value='1'/>
      <enumerator name='CB_GROUND_VELOCITY' value='2'/>
      <enumerator name='CB_GROUND_ROOT_MOTION' value='3'/>
    </enum-decl>
    <enum-decl name='cb_hibernate_change' id='1348b665'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_HIBERNATE_WOKE' value='0'/>
      <enumerator name='CB_HIBERNATE_SLEPT' value='1'/>
      <enumerator name='CB_HIBERNATE_RENUMBERED' value='2'/>
    </enum-decl>
    <enum-decl name='cb_impostor_layer' id='ccb16d29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_IMPOSTOR_COLOR' value='0'/>
      <enumerator name='CB_IMPOSTOR_EMISSION' value='1'/>
      <enumerator name='CB_IMPOSTOR_LAMPS' value='2'/>
      <enumerator name='CB_IMPOSTOR_REFLECTANCE' value='3'/>
    </enum-decl>
    <enum-decl name='cb_mark_kind' id='d7dca876'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_MARK_LEDGE' value='0'/>
      <enumerator name='CB_MARK_PERCH' value='1'/>
      <enumerator name='CB_MARK_SWING' value='2'/>
      <enumerator name='CB_MARK_WALL' value='3'/>
    </enum-decl>
    <enum-decl name='cb_pedestrian_action' id='842d7fea'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_PEDESTRIAN_WALKS' value='0'/>
      <enumerator name='CB_PEDESTRIAN_STANDS' value='1'/>
      <enumerator name='CB_PEDESTRIAN_WAITS' value='2'/>
      <enumerator name='CB_PEDESTRIAN_CROSSES' value='3'/>
      <enumerator name='CB_PEDESTRIAN_FLEES' value='4'/>
      <enumerator name='CB_PEDESTRIAN_WAVES' value='5'/>
      <enumerator name='CB_PEDESTRIAN_TAKES_PHOTO' value='6'/>
      <enumerator name='CB_PEDESTRIAN_JOINS' value='7'/>
      <enumerator name='CB_PEDESTRIAN_ATTENDS' value='8'/>
    </enum-decl>
    <enum-decl name='cb_pedestrian_level' id='720667d6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_PEDESTRIAN_ABSENT' value='0'/>
      <enumerator name='CB_PEDESTRIAN_PUPPET' value='1'/>
      <enumerator name='CB_PEDESTRIAN_SIMULATED' value='2'/>
      <enumerator name='CB_PEDESTRIAN_ANIMATED' value='3'/>
      <enumerator name='CB_PEDESTRIAN_PROMOTED' value='4'/>
    </enum-decl>
    <enum-decl name='cb_player_action' id='b358f3e6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_PLAYER_ATTACK' value='0'/>
      <enumerator name='CB_PLAYER_THROW_OBJECT' value='1'/>
      <enumerator name='CB_PLAYER_ZIP_STRIKE' value='2'/>
      <enumerator name='CB_PLAYER_AIR_LAUNCH' value='3'/>
      <enumerator name='CB_PLAYER_DODGE' value='4'/>
      <enumerator name='CB_PLAYER_PERFECT_DODGE' value='5'/>
      <enumerator name='CB_PLAYER_FINISHER' value='6'/>
      <enumerator name='CB_PLAYER_JUMP_OFF_ENEMY' value='7'/>
      <enumerator name='CB_PLAYER_JUMP' value='8'/>
      <enumerator name='CB_PLAYER_LAND' value='9'/>
      <enumerator name='CB_PLAYER_BE_HIT' value='10'/>
    </enum-decl>
    <enum-decl name='cb_promotion' id='b4c9beab'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_PROMOTE_TO_GREET' value='0'/>
      <enumerator name='CB_PROMOTE_TO_POINT_OUT' value='1'/>
      <enumerator name='CB_PROMOTE_TO_AMBUSH' value='2'/>
    </enum-decl>
    <enum-decl name='cb_rotation_anchor' id='2c4783a4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_ROTATION_CENTRE_LINE' value='0'/>
      <enumerator name='CB_ROTATION_HOST' value='1'/>
      <enumerator name='CB_ROTATION_GUEST' value='2'/>
      <enumerator name='CB_ROTATION_EXTERNAL' value='3'/>
    </enum-decl>
    <enum-decl name='cb_spawn_subject' id='90640d4e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_SUBJECT_SITE' value='0'/>
      <enumerator name='CB_SUBJECT_ASSET' value='1'/>
      <enumerator name='CB_SUBJECT_FACTION' value='2'/>
      <enumerator name='CB_SUBJECT_KIND' value='3'/>
    </enum-decl>
    <enum-decl name='cb_status' id='b20edb64'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_OK' value='0'/>
      <enumerator name='CB_UNREACHABLE' value='1'/>
      <enumerator name='CB_OFF_MESH' value='2'/>
      <enumerator name='CB_NOT_LOADED' value='3'/>
      <enumerator name='CB_OUT_OF_BUDGET' value='4'/>
      <enumerator name='CB_NOT_FOUND' value='5'/>
      <enumerator name='CB_PENDING' value='6'/>
      <enumerator name='CB_ERR_ARGUMENT' value='-1'/>
      <enumerator name='CB_ERR_MEMORY' value='-2'/>
      <enumerator name='CB_ERR_IO' value='-3'/>
      <enumerator name='CB_ERR_NO_FILE' value='-4'/>
      <enumerator name='CB_ERR_CORRUPT' value='-5'/>
      <enumerator name='CB_ERR_VERSION' value='-6'/>
      <enumerator name='CB_ERR_NO_ROOM' value='-7'/>
      <enumerator name='CB_ERR_INPUT' value='-8'/>
    </enum-decl>
    <enum-decl name='cb_stream_event_kind' id='da635a00'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_STREAM_ARRIVED' value='0'/>
      <enumerator name='CB_STREAM_LEFT' value='1'/>
      <enumerator name='CB_STREAM_SLOW' value='2'/>
      <enumerator name='CB_STREAM_FAILED' value='3'/>
      <enumerator name='CB_STREAM_NO_ROOM' value='4'/>
      <enumerator name='CB_STREAM_STATES' value='5'/>
      <enumerator name='CB_STREAM_RELOADED' value='6'/>
      <enumerator name='CB_STREAM_REFUSED' value='7'/>
    </enum-decl>
    <enum-decl name='cb_texture_alpha' id='23b201ce'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_TEXTURE_OPAQUE' value='0'/>
      <enumerator name='CB_TEXTURE_CUT_OUT' value='1'/>
      <enumerator name='CB_TEXTURE_BLENDED' value='2'/>
    </enum-decl>
    <enum-decl name='cb_texture_format' id='004518c5'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_TEXTURE_BC1' value='1'/>
      <enumerator name='CB_TEXTURE_BC3' value='2'/>
    </enum-decl>
    <enum-decl name='cb_traffic_light' id='59319f1c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_TRAFFIC_NO_LIGHT' value='0'/>
      <enumerator name='CB_TRAFFIC_GREEN' value='1'/>
      <enumerator name='CB_TRAFFIC_AMBER' value='2'/>
      <enumerator name='CB_TRAFFIC_RED' value='3'/>
    </enum-decl>
    <enum-decl name='cb_transition_kind' id='f93d21e4'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_TRANSITION_NONE' value='0'/>
      <enumerator name='CB_TRANSITION_TAKE_OFF' value='1'/>
      <enumerator name='CB_TRANSITION_LANDING' value='2'/>
      <enumerator name='CB_TRANSITION_DIVE' value='3'/>
      <enumerator name='CB_TRANSITION_SURFACING' value='4'/>
      <enumerator name='CB_TRANSITION_WADE_IN' value='5'/>
      <enumerator name='CB_TRANSITION_WADE_OUT' value='6'/>
    </enum-decl>
    <enum-decl name='cb_transition_refusal' id='af211b66'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_REFUSAL_NONE' value='0'/>
      <enumerator name='CB_REFUSAL_MEDIUM' value='1'/>
      <enumerator name='CB_REFUSAL_START' value='2'/>
      <enumerator name='CB_REFUSAL_DESTINATION' value='3'/>
      <enumerator name='CB_REFUSAL_SHALLOW' value='4'/>
      <enumerator name='CB_REFUSAL_TOO_FAR' value='5'/>
      <enumerator name='CB_REFUSAL_EDGE' value='6'/>
      <enumerator name='CB_REFUSAL_BLOCKED' value='7'/>
      <enumerator name='CB_REFUSAL_VETO' value='8'/>
      <enumerator name='CB_REFUSAL_NOT_LOADED' value='9'/>
    </enum-decl>
    <enum-decl name='cb_translation_anchor' id='79a6af3f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_TRANSLATION_GUEST' value='0'/>
      <enumerator name='CB_TRANSLATION_HOST' value='1'/>
      <enumerator name='CB_TRANSLATION_EXTERNAL' value='2'/>
    </enum-decl>
    <enum-decl name='cb_zone_kind' id='84cac77f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='CB_ZONE_KIND_OTHER' value='0'/>
      <enumerator name='CB_ZONE_KIND_GAMEPLAY' value='1'/>
      <enumerator name='CB_ZONE_KIND_ART' value='2'/>
      <enumerator name='CB_ZONE_KIND_DETAIL' value='3'/>
      <enumerator name='CB_ZONE_KIND_OVERLAY' value='4'/>
      <enumerator name='CB_ZONE_KIND_GLOBAL' value='5'/>
      <enumerator name='CB_ZONE_KIND_MISSION' value='6'/>
      <enumerator name='CB_ZONE_KIND_INTERIOR' value='7'/>
      <enumerator name='CB_ZONE_KIND_ASSET' value='8'/>
      <enumerator name='CB_ZONE_KIND_MAP' value='9'/>
      <enumerator name='CB_ZONE_KIND_BACKGROUND' value='10'/>
      <enumerator name='CB_ZONE_KIND_ATLAS' value='11'/>
      <enumerator name='CB_ZONE_KIND_SPAWN' value='12'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='64' id='83214edf'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='96' id='c723f882'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='2' type-id='a6c45d85' size-in-bits='384' id='3ab0a060'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='128' id='87305fb5'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='2' type-id='a6c45d85' size-in-bits='576' id='4bc70d9c'>
      <subrange length='6' type-id='f0981eeb' id='52fa524b'/>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='256' id='c712af61'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='ee31ee44' size-in-bits='16' id='9c995b13'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='cb_air_box' size-in-bits='448' is-struct='yes' visibility='default' id='0ef74c11'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='centre' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='size_m' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='yaw_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_hit' size-in-bits='512' is-struct='yes' visibility='default' id='d8ed955d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='blocked' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='fraction' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_info' size-in-bits='576' is-struct='yes' visibility='default' id='7c39c6c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='media' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='voxel_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='min' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_mover_def' size-in-bits='640' is-struct='yes' visibility='default' id='672477b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_curves' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='least_glide_speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='water_speed_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='acceleration_m_s2' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='turn_degrees_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='turn_acceleration_degrees_s2' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_pitch_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_bank_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='reach_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_mover_info' size-in-bits='320' is-struct='yes' visibility='default' id='4aa6fbde'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='status' type-id='70540b38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mode' type-id='8efa6a30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='must_hover' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='arrived' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='112'>
        <var-decl name='circling' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='120'>
        <var-decl name='in_water' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stopped_by_clamp' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bank_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='remaining_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_path' size-in-bits='384' is-struct='yes' visibility='default' id='b4b6214f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='points' type-id='924d4890' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='zone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='length_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='zones' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='zone_capacity' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_query_def' size-in-bits='192' is-struct='yes' visibility='default' id='f57475c0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_nodes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='snap_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_rebuild_def' size-in-bits='832' is-struct='yes' visibility='default' id='121ed957'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='min' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='boxes' type-id='b7c73d96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='box_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='vertices' type-id='d6beeaed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='vertex_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='triangle_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_smooth_def' size-in-bits='320' is-struct='yes' visibility='default' id='905940aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='keep_corners' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='heading' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='turn_radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_air_smooth_result' size-in-bits='256' is-struct='yes' visibility='default' id='65e26ba2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='start' type-id='f874ade1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='curve_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='wide_corners' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tight_corners' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='sharp_corners' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='length_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_allocator' size-in-bits='256' is-struct='yes' visibility='default' id='b227ad52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_art_batch' size-in-bits='1152' is-struct='yes' visibility='default' id='3c557e41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='instance_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='mesh_id' type-id='c1c22e6c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='index_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='part_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='level_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='level_errors' type-id='c712af61' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='position_offset' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='position_step' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='992'>
        <var-decl name='uv_offset' type-id='83214edf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='uv_step' type-id='83214edf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='mirrored' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1128'>
        <var-decl name='shared' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_art_instance' size-in-bits='384' is-struct='yes' visibility='default' id='0fb0200c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rows' type-id='3ab0a060' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_art_part' size-in-bits='960' is-struct='yes' visibility='default' id='205ad962'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='first_index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='color' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='material' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='texture' type-id='e4751dd9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='emission_texture' type-id='e4751dd9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='emission' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='reflectance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='roughness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='lamp' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='936'>
        <var-decl name='water' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_art_vertex' size-in-bits='96' is-struct='yes' visibility='default' id='9f453a51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='45439f56' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='normal' type-id='9c995b13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='uv' type-id='8141bf33' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_blanket_def' size-in-bits='640' is-struct='yes' visibility='default' id='73e2611c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocator' type-id='dcb0a9ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='height_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='reach_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tether_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='spread_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='settle_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='identify' type-id='ba6d2c08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='locate' type-id='6ed4811e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_blanket_state' size-in-bits='16320' is-struct='yes' visibility='default' id='e86e5926'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stuck' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='locked' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='joints' type-id='2a915863' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_body' size-in-bits='576' is-struct='yes' visibility='default' id='3fb392b5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='velocity' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_awareness' size-in-bits='384' is-struct='yes' visibility='default' id='b4c6195c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='level' type-id='0260e50b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='alarm' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='last_known' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='sees_target' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_command' size-in-bits='832' is-struct='yes' visibility='default' id='13747ec0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='5303d65c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='target' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='platform' type-id='ad22f323' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='seconds' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='within_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='points' type-id='d6beeaed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='laps' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_def' size-in-bits='832' is-struct='yes' visibility='default' id='a7e742e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='class_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='body' type-id='85ff3f6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='target' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_drawer' size-in-bits='320' is-struct='yes' visibility='default' id='937f443a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='layers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='line' type-id='2bc84efa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='circle' type-id='8a2e4c96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='ea163122' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_hit' size-in-bits='512' is-struct='yes' visibility='default' id='5a3d8164'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='victim' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='attacker' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='damage' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='direction' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_info' size-in-bits='1920' is-struct='yes' visibility='default' id='cb31a387'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='animation_serial' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='animation' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='animation_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body' type-id='85ff3f6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='platform' type-id='ad22f323' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='destination' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='aim' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='link_kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='class_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='archetype' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='faction' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='job' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='behaviour' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='state' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1664'>
        <var-decl name='target' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='health' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='is_going' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1864'>
        <var-decl name='is_aiming' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1872'>
        <var-decl name='is_hostile' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1880'>
        <var-decl name='flies' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1888'>
        <var-decl name='swims' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_player' size-in-bits='192' is-struct='yes' visibility='default' id='98a45362'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='is_airborne' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40'>
        <var-decl name='is_perched' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='48'>
        <var-decl name='is_hidden' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='56'>
        <var-decl name='is_immune' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='height_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_sighting' size-in-bits='896' is-struct='yes' visibility='default' id='c15b66f8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='target' type-id='2c4fb075' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body' type-id='85ff3f6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='health' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bot_state_def' size-in-bits='384' is-struct='yes' visibility='default' id='bdd70ad8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='enter' type-id='55f65f51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='update' type-id='61f8f642' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='exit' type-id='55f65f51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_bots_def' size-in-bits='256' is-struct='yes' visibility='default' id='b4fd231f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_bots' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='worker_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='paths_per_tick' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_nodes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_car' size-in-bits='704' is-struct='yes' visibility='default' id='a3ad3621'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='hold' type-id='2faa3cc8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='length_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='width_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_chain_alignment' size-in-bits='1344' is-struct='yes' visibility='default' id='2f2e6204'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='animated' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='target' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='max_stretch' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='begin_on_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='full_on_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='begin_off_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='full_off_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_collision_hit' size-in-bits='832' is-struct='yes' visibility='default' id='fd1ff145'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='blocked' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='distance_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='depth_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='material' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_critter' size-in-bits='768' is-struct='yes' visibility='default' id='45972718'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='group' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='body' type-id='85ff3f6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='kind' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='action' type-id='b96825af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='720'>
        <var-decl name='is_flying' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_critters_def' size-in-bits='320' is-struct='yes' visibility='default' id='6d5c3dc1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_groups' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='range_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='shy_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='calm_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_crowd_def' size-in-bits='128' is-struct='yes' visibility='default' id='bc09c652'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_movers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='horizon_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_curve' size-in-bits='768' is-struct='yes' visibility='default' id='ba3eda54'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='points' type-id='3feb5de8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_cutout_def' size-in-bits='576' is-struct='yes' visibility='default' id='f189a175'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='shape' type-id='a21ec6a0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='centre' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='size_m' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='yaw_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_director_def' size-in-bits='384' is-struct='yes' visibility='default' id='da60a991'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_forced' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='streamer' type-id='a129f31c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='crimes' type-id='06c2680a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vignettes' type-id='06c2680a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='patience_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_director_pace' size-in-bits='448' is-struct='yes' visibility='default' id='6f22797d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='cap' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='near_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='far_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='leave_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cooldown_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='forget_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='no_repeats' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_error' size-in-bits='8192' is-struct='yes' visibility='default' id='42985b91'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='message' type-id='b54ce520' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_event' size-in-bits='512' is-struct='yes' visibility='default' id='3afd2fdf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='69a23f6d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='who' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='other' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='at' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='value' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_file_system' size-in-bits='320' is-struct='yes' visibility='default' id='ddd17aed'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='open' type-id='5ca98713' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='read' type-id='42b62cdf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='close' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_follower_def' size-in-bits='192' is-struct='yes' visibility='default' id='2b36afcf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_points' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='reach_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stray_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_follower_step' size-in-bits='448' is-struct='yes' visibility='default' id='3b0c48aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='arrived' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40'>
        <var-decl name='repaired' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='target' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='link_kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='link_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='remaining_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_ground_intent' size-in-bits='576' is-struct='yes' visibility='default' id='c862fd61'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='a20aafc3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='vector' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='remaining_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_ground_mover_def' size-in-bits='384' is-struct='yes' visibility='default' id='24ebba4c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='priority' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='speed_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='acceleration_m_s2' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='turn_degrees_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_ground_mover_info' size-in-bits='192' is-struct='yes' visibility='default' id='c2e8dfc5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='status' type-id='70540b38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='platform' type-id='ad22f323' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='clamped' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='arrived' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='144'>
        <var-decl name='crowded_out' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='152'>
        <var-decl name='giving_way' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_hibernate_draw' size-in-bits='192' is-struct='yes' visibility='default' id='2fb85b0c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='model' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='batch' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_instance' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='instance_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_hibernate_event' size-in-bits='448' is-struct='yes' visibility='default' id='8135841e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='change' type-id='07bde911' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='centre' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='batch' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='instance' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_hibernate_list' size-in-bits='320' is-struct='yes' visibility='default' id='6ba601de'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='draws' type-id='4df68d2a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='instances' type-id='257727ca' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='draw_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='instance_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='draw_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='instance_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_hibernate_view' size-in-bits='384' is-struct='yes' visibility='default' id='1bfe358b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='plane_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='planes' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='eye' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='far_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_hibernates_def' size-in-bits='256' is-struct='yes' visibility='default' id='efe5c252'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_awake' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='wake_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sleep_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_impostor' size-in-bits='960' is-struct='yes' visibility='default' id='68e1864c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='layers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='origin' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cos_yaw' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='sin_yaw' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='size_m' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='index_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='atlas_width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='atlas_height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='sides' type-id='1682fdf6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='is_ground' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='936'>
        <var-decl name='hidden' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_impostor_block' size-in-bits='768' is-struct='yes' visibility='default' id='8fe5fe1e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='impostor_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cursor' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='c1c22e6c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='min' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='tile_x' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='tile_z' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='atlas_zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='emission_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_impostor_side' size-in-bits='64' is-struct='yes' visibility='default' id='d7c800e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='left' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='16'>
        <var-decl name='top' type-id='149c6638' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='texels_per_m' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_impostor_vertex' size-in-bits='96' is-struct='yes' visibility='default' id='5f6deffb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_incident' size-in-bits='256' is-struct='yes' visibility='default' id='653ab7a7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='has_started' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='site' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='age_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_light_cube' size-in-bits='576' is-struct='yes' visibility='default' id='06137a85'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='faces' type-id='4bc70d9c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_mark' size-in-bits='1216' is-struct='yes' visibility='default' id='2dfe66e0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='c07d317a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='a' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='b' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='rise' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='drop_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='distance_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_mark_cone' size-in-bits='384' is-struct='yes' visibility='default' id='2569ab12'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='direction' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='half_angle_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='ideal_distance_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_mark_filter' size-in-bits='512' is-struct='yes' visibility='default' id='bf34729f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kinds' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='centre' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='min_drop_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='accept' type-id='33960512' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_cause' size-in-bits='768' is-struct='yes' visibility='default' id='7b2ee48e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='898a9f78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='remedy' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cutout' type-id='f580433a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='from' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='to' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='width_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='rise_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_hit' size-in-bits='512' is-struct='yes' visibility='default' id='e1ccde28'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='blocked' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='fraction' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_path' size-in-bits='448' is-struct='yes' visibility='default' id='1d27a000'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='points' type-id='924d4890' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='link_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='length_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='links' type-id='321efec9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='link_capacity' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_path_link' size-in-bits='256' is-struct='yes' visibility='default' id='4578fdb1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='point' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_query_def' size-in-bits='256' is-struct='yes' visibility='default' id='05e90a8d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_nodes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='snap_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_route' size-in-bits='384' is-struct='yes' visibility='default' id='dbdde5fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='arrives' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='zones' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='zone_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='zone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='points' type-id='924d4890' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='point_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_nav_why' size-in-bits='192' is-struct='yes' visibility='default' id='a8444673'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='causes' type-id='7c9490b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='remedy_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pedestrian_arrays' size-in-bits='384' is-struct='yes' visibility='default' id='bf534043'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='levels' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='actions' type-id='9f7200cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='ids' type-id='968afb69' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bodies' type-id='48801310' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='looks' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pedestrian_slot' size-in-bits='576' is-struct='yes' visibility='default' id='b52ac73d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tag' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stay_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pedestrians_def' size-in-bits='512' is-struct='yes' visibility='default' id='13f72c4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_people' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_simulated' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='max_animated' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='max_promoted' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='look_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='sight_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='density_scale' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pin' size-in-bits='512' is-struct='yes' visibility='default' id='0e79e3d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='found' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='distance_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pin_def' size-in-bits='640' is-struct='yes' visibility='default' id='bac59288'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='width_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='height_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='lean_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cast' type-id='41a15243' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_pose' size-in-bits='448' is-struct='yes' visibility='default' id='dcf0f8c4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rotation' type-id='ea094c0e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_probe_blend' size-in-bits='288' is-struct='yes' visibility='default' id='215250f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='slots' type-id='6f6d70c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='weights' type-id='87305fb5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_probe_cache_def' size-in-bits='128' is-struct='yes' visibility='default' id='527a573c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='slot_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mip_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='range_m' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_probe_info' size-in-bits='640' is-struct='yes' visibility='default' id='1c9d0e72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='ready' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40'>
        <var-decl name='indoors' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='min' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_probe_step' size-in-bits='320' is-struct='yes' visibility='default' id='b2b3b9a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='slot' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='mip' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='face' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_region_info' size-in-bits='192' is-struct='yes' visibility='default' id='780d2376'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='open' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_root_key' size-in-bits='256' is-struct='yes' visibility='default' id='8fee94d5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_root_motion' size-in-bits='256' is-struct='yes' visibility='default' id='6fc2d19c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='key_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='keys' type-id='ef1da46c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='release_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='switch_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_sky' size-in-bits='448' is-struct='yes' visibility='default' id='69ea0376'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='color' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sun_color' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='lamps' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sun_direction' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_spawn_filter' size-in-bits='576' is-struct='yes' visibility='default' id='2e407737'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='tag_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='centre' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='inner_radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='district' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='tags' type-id='13956559' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_spawn_info' size-in-bits='896' is-struct='yes' visibility='default' id='254bdcc5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='is_on' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='asset' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='faction' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='at' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='yaw_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='weight' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='cooldown_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='site_cooldown_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='slot_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='cutout_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_spawn_slot' size-in-bits='448' is-struct='yes' visibility='default' id='9f783f31'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='passer_by' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='role' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='class_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='at' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='yaw_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_state_info' size-in-bits='192' is-struct='yes' visibility='default' id='a919ed8f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='value_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_stream_event' size-in-bits='192' is-struct='yes' visibility='default' id='e17f989a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='63785bd4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='status' type-id='70540b38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='message' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_streamer_def' size-in-bits='832' is-struct='yes' visibility='default' id='3a9360ea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_tiles' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='budget_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='update_budget_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='look_ahead_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sprint_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='detail_m_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='margin_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='retry_delay_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='slow_read_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_attempts' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='read_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='clock' type-id='43d40c33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='submit' type-id='bbfc4790' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_streamer_stats' size-in-bits='768' is-struct='yes' visibility='default' id='e47881f6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='resident_tiles' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='resident_zones' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='pending_zones' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='used_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='peak_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes_read' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reads' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='arrivals' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='departures' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cancellations' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='retries' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='failures' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='lost_events' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_swarm_arm_info' size-in-bits='640' is-struct='yes' visibility='default' id='e1f9e34b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='is_present' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='behaviour' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='behaviour_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='task_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='task' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='target' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='tip' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='health' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_swarm_def' size-in-bits='256' is-struct='yes' visibility='default' id='f4ff56b7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_targets' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='max_arms' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_swarm_info' size-in-bits='704' is-struct='yes' visibility='default' id='1bb82f1c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='arm_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stance' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='formation' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='emitters' type-id='43dc59aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='influences' type-id='a60463d4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_swarm_target' size-in-bits='384' is-struct='yes' visibility='default' id='bb7806c9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_sync_guest' size-in-bits='1600' is-struct='yes' visibility='default' id='e2874161'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='pose' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='joint' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='begin_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='sync_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='release_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='passive' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='joint_in_world' type-id='eaee237b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_sync_step' size-in-bits='832' is-struct='yes' visibility='default' id='4e76dd0d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rotation' type-id='6e2ec5f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='translation' type-id='ff30f133' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='external' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='from_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='to_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='move' type-id='c0c4c8a5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_texture' size-in-bits='256' is-struct='yes' visibility='default' id='f8e79634'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='id' type-id='c1c22e6c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='alpha' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='alpha_cutoff' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_texture_mip' size-in-bits='192' is-struct='yes' visibility='default' id='7433e615'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='blocks' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_texture_mips' size-in-bits='3008' is-struct='yes' visibility='default' id='53b3b292'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='first' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mips' type-id='c0f626fb' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_tick' size-in-bits='1536' is-struct='yes' visibility='default' id='db2667e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dt_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='player' type-id='85ff3f6a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='eye' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='forward' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='up' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='fov_y_degrees' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='aspect' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='cast' type-id='41a15243' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_traffic_def' size-in-bits='448' is-struct='yes' visibility='default' id='31bbac5a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_cars' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='seed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='sight_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='cars_per_km' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_obstacles' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='max_chase_points' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_traffic_obstacle' size-in-bits='320' is-struct='yes' visibility='default' id='531f4b6a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='id' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_transition_def' size-in-bits='768' is-struct='yes' visibility='default' id='733b6196'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='6165c418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='to' type-id='d6beeaed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='motion' type-id='c17c8ea5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='max_warp_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='veto' type-id='97fc92cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='air_mover' type-id='3784d675' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='crowd' type-id='b5b68d24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='crowd_index' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_transition_step' size-in-bits='192' is-struct='yes' visibility='default' id='6e2b7df5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='events' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='medium' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='clamped' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='cut_short' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_trip' size-in-bits='704' is-struct='yes' visibility='default' id='edeb952a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='leg_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='link_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='points' type-id='924d4890' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='legs' type-id='3b5ad9a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='links' type-id='321efec9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='leg_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='link_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='columns' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='length_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='cost' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='zones' type-id='90421557' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='zone_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='zone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_trip_leg' size-in-bits='320' is-struct='yes' visibility='default' id='80a8d709'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='medium' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='transition' type-id='6165c418' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='first_point' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_trip_query_def' size-in-bits='384' is-struct='yes' visibility='default' id='b309eef5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='max_nodes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='agent' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='snap_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='nav_flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_columns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_wade_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_trip_request' size-in-bits='640' is-struct='yes' visibility='default' id='5f48b3b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='media' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='to' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='from_media' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='to_media' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='veto' type-id='97fc92cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_vec3' size-in-bits='192' is-struct='yes' visibility='default' id='11938ca2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='y' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='z' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_vertex_frame' size-in-bits='512' is-struct='yes' visibility='default' id='4e2e7db5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='vertex_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='joint_capacity' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offsets' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='positions' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='normals' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='tangents' type-id='361f7a7d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='joints' type-id='91dd1ff2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='joint_scales' type-id='924d4890' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_vertex_part' size-in-bits='384' is-struct='yes' visibility='default' id='0cb58ddd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='node' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='primitive' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='first_vertex' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='first_triangle' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='first_joint' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='step' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_vertex_player_def' size-in-bits='128' is-struct='yes' visibility='default' id='3eae660d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_vertex_player_info' size-in-bits='384' is-struct='yes' visibility='default' id='e1888356'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='frame_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='frame_rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='part_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_warp' size-in-bits='768' is-struct='yes' visibility='default' id='0ecab1ef'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='is_impact' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='40'>
        <var-decl name='is_limited' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='time_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='owed_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='extra' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='added' type-id='eb69ee45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_warp_def' size-in-bits='832' is-struct='yes' visibility='default' id='6a740a27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='motion' type-id='c17c8ea5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='facing' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='impact_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='update_end_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='displace_begin_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='displace_end_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='max_warp_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_whip_def' size-in-bits='640' is-struct='yes' visibility='default' id='ab2e7e93'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='allocator' type-id='dcb0a9ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='gravity_m_s2' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stiffness' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='curvature' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='drag_per_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trail' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='near_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='far_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_whip_input' size-in-bits='1152' is-struct='yes' visibility='default' id='0f8b3780'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='dt_s' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host' type-id='eaee237b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='capsule_radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='capsule_height_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='ground_point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='ground_normal' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='camera_distance_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_world_change' size-in-bits='256' is-struct='yes' visibility='default' id='43b6d134'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='3373a1ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='zone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='asset_type' type-id='8e0573fd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='asset' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_world_def' size-in-bits='384' is-struct='yes' visibility='default' id='b5e477db'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='dcb0a9ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='files' type-id='b1564c8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='zone_kinds' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='cb_zone_info' size-in-bits='960' is-struct='yes' visibility='default' id='769a3c34'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='resident' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='min' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='stored_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='point' type-id='eb69ee45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='radius_m' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='kind' type-id='4a8a0b23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='need_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
    <typedef-decl name='__uint16_t' type-id='f0981eec' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eed' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='cb_air_box' type-id='0ef74c11' id='87edb6a8'/>
    <typedef-decl name='cb_air_hit' type-id='d8ed955d' id='d3c24ea8'/>
    <typedef-decl name='cb_air_info' type-id='7c39c6c4' id='e7f38773'/>
    <typedef-decl name='cb_air_mode' type-id='869b8ffc' id='8efa6a30'/>
    <typedef-decl name='cb_air_mover' type-id='e57a6df5' id='c7d90a34'/>
    <typedef-decl name='cb_air_mover_def' type-id='672477b5' id='ab56dea8'/>
    <typedef-decl name='cb_air_mover_info' type-id='4aa6fbde' id='a2b346c9'/>
    <typedef-decl name='cb_air_path' type-id='b4b6214f' id='8287b980'/>
    <typedef-decl name='cb_air_query' type-id='97bf5cdc' id='2d377fdd'/>
    <typedef-decl name='cb_air_query_def' type-id='f57475c0' id='87aef70d'/>
    <typedef-decl name='cb_air_rebuild_def' type-id='121ed957' id='3f9c52ca'/>
    <typedef-decl name='cb_air_rebuild_id' type-id='9c313c2d' id='219b2da6'/>
    <typedef-decl name='cb_air_smooth_def' type-id='905940aa' id='553491a5'/>
    <typedef-decl name='cb_air_smooth_result' type-id='65e26ba2' id='37a45287'/>
    <typedef-decl name='cb_allocator' type-id='b227ad52' id='3a5f821f'/>
    <typedef-decl name='cb_animation_event' type-id='c0cd44ff' id='f0661deb'/>
    <typedef-decl name='cb_art_batch' type-id='3c557e41' id='42a26edc'/>
    <typedef-decl name='cb_art_instance' type-id='0fb0200c' id='e2535aef'/>
    <typedef-decl name='cb_art_part' type-id='205ad962' id='46a2b7f1'/>
    <typedef-decl name='cb_art_vertex' type-id='9f453a51' id='aedd5442'/>
    <typedef-decl name='cb_awareness' type-id='0bf78847' id='0260e50b'/>
    <typedef-decl name='cb_blanket' type-id='13ef91c8' id='fa240335'/>
    <typedef-decl name='cb_blanket_def' type-id='73e2611c' id='4aab98f5'/>
    <typedef-decl name='cb_blanket_state' type-id='e86e5926' id='2363d063'/>
    <typedef-decl name='cb_body' type-id='3fb392b5' id='85ff3f6a'/>
    <typedef-decl name='cb_bot_awareness' type-id='b4c6195c' id='b3d4821d'/>
    <typedef-decl name='cb_bot_command' type-id='13747ec0' id='f0252681'/>
    <typedef-decl name='cb_bot_command_kind' type-id='2ee6a2a8' id='5303d65c'/>
    <typedef-decl name='cb_bot_def' type-id='a7e742e2' id='82e9f34f'/>
    <typedef-decl name='cb_bot_drawer' type-id='937f443a' id='4e16557d'/>
    <typedef-decl name='cb_bot_hit' type-id='5a3d8164' id='6998014d'/>
    <typedef-decl name='cb_bot_id' type-id='9c313c2d' id='2c4fb075'/>
    <typedef-decl name='cb_bot_info' type-id='cb31a387' id='a31d3534'/>
    <typedef-decl name='cb_bot_outcome' type-id='0f62b500' id='880afacc'/>
    <typedef-decl name='cb_bot_player' type-id='98a45362' id='9b7f4e3d'/>
    <typedef-decl name='cb_bot_sighting' type-id='c15b66f8' id='9963bc6f'/>
    <typedef-decl name='cb_bot_state_def' type-id='bdd70ad8' id='5f64e89d'/>
    <typedef-decl name='cb_bot_test' type-id='428715e7' id='a51abb2c'/>
    <typedef-decl name='cb_bot_turn' type-id='42cf3af8' id='f1253d27'/>
    <typedef-decl name='cb_bots' type-id='458c8cb7' id='7c27d21c'/>
    <typedef-decl name='cb_bots_def' type-id='b4fd231f' id='20414d00'/>
    <typedef-decl name='cb_car' type-id='a3ad3621' id='fd5852e8'/>
    <typedef-decl name='cb_car_hold' type-id='77ba6b1c' id='2faa3cc8'/>
    <typedef-decl name='cb_cast_function' type-id='dfc5336a' id='35b7fada'/>
    <typedef-decl name='cb_cause_kind' type-id='31d93834' id='898a9f78'/>
    <typedef-decl name='cb_chain_alignment' type-id='2f2e6204' id='09d8cf89'/>
    <typedef-decl name='cb_change_kind' type-id='b71757c9' id='3373a1ad'/>
    <typedef-decl name='cb_collision_hit' type-id='fd1ff145' id='3f15654c'/>
    <typedef-decl name='cb_critter' type-id='45972718' id='b1c4827d'/>
    <typedef-decl name='cb_critter_action' type-id='1e6a8ce8' id='de14f2cc'/>
    <typedef-decl name='cb_critter_kind' type-id='45e33f2c' id='e135aca8'/>
    <typedef-decl name='cb_critters' type-id='f7f30d71' id='e658bc0a'/>
    <typedef-decl name='cb_critters_def' type-id='6d5c3dc1' id='88bf21ae'/>
    <typedef-decl name='cb_crowd' type-id='5ff1808e' id='635a1d5b'/>
    <typedef-decl name='cb_crowd_def' type-id='bc09c652' id='c17d5853'/>
    <typedef-decl name='cb_curve' type-id='ba3eda54' id='1d5a2299'/>
    <typedef-decl name='cb_curve_fit' type-id='336752bd' id='f874ade1'/>
    <typedef-decl name='cb_cutout_def' type-id='f189a175' id='f83b0966'/>
    <typedef-decl name='cb_cutout_id' type-id='9c313c2d' id='f580433a'/>
    <typedef-decl name='cb_cutout_shape' type-id='025460ec' id='a21ec6a0'/>
    <typedef-decl name='cb_director' type-id='ac54d461' id='ad59eb56'/>
    <typedef-decl name='cb_director_def' type-id='da60a991' id='597193ca'/>
    <typedef-decl name='cb_director_pace' type-id='6f22797d' id='0534fc54'/>
    <typedef-decl name='cb_ending' type-id='f07208f1' id='f0191545'/>
    <typedef-decl name='cb_error' type-id='42985b91' id='3134bf00'/>
    <typedef-decl name='cb_event' type-id='3afd2fdf' id='cb27c3c2'/>
    <typedef-decl name='cb_event_kind' type-id='6587cf21' id='69a23f6d'/>
    <typedef-decl name='cb_file_system' type-id='ddd17aed' id='b4b7e394'/>
    <typedef-decl name='cb_follower' type-id='4bfd9b07' id='ada6de20'/>
    <typedef-decl name='cb_follower_def' type-id='2b36afcf' id='08e28b44'/>
    <typedef-decl name='cb_follower_step' type-id='3b0c48aa' id='26c4a5f7'/>
    <typedef-decl name='cb_ground_intent' type-id='c862fd61' id='9ee67e98'/>
    <typedef-decl name='cb_ground_intent_kind' type-id='f05a5b77' id='a20aafc3'/>
    <typedef-decl name='cb_ground_mover_def' type-id='24ebba4c' id='33e1b5bf'/>
    <typedef-decl name='cb_ground_mover_info' type-id='c2e8dfc5' id='58069284'/>
    <typedef-decl name='cb_hibernate_change' type-id='1348b665' id='07bde911'/>
    <typedef-decl name='cb_hibernate_draw' type-id='2fb85b0c' id='1fc4ca9f'/>
    <typedef-decl name='cb_hibernate_event' type-id='8135841e' id='6acd960b'/>
    <typedef-decl name='cb_hibernate_list' type-id='6ba601de' id='b706613d'/>
    <typedef-decl name='cb_hibernate_view' type-id='1bfe358b' id='f5c8a8ec'/>
    <typedef-decl name='cb_hibernates' type-id='4bc5bc8e' id='e0bbcde5'/>
    <typedef-decl name='cb_hibernates_def' type-id='efe5c252' id='bc86ecc5'/>
    <typedef-decl name='cb_identify_function' type-id='d4a7dbd1' id='bc47b827'/>
    <typedef-decl name='cb_impostor' type-id='68e1864c' id='87545937'/>
    <typedef-decl name='cb_impostor_block' type-id='8fe5fe1e' id='07fb44c9'/>
    <typedef-decl name='cb_impostor_layer' type-id='ccb16d29' id='23698ced'/>
    <typedef-decl name='cb_impostor_side' type-id='d7c800e2' id='731a2a13'/>
    <typedef-decl name='cb_impostor_vertex' type-id='5f6deffb' id='9e4d7f56'/>
    <typedef-decl name='cb_incident' type-id='653ab7a7' id='ca8f86b0'/>
    <typedef-decl name='cb_light_cube' type-id='06137a85' id='72ee5db2'/>
    <typedef-decl name='cb_locate_function' type-id='43885931' id='991ff201'/>
    <typedef-decl name='cb_mark' type-id='2dfe66e0' id='da1d5b27'/>
    <typedef-decl name='cb_mark_cone' type-id='2569ab12' id='b2b057fb'/>
    <typedef-decl name='cb_mark_filter' type-id='bf34729f' id='7b77bcba'/>
    <typedef-decl name='cb_mark_kind' type-id='d7dca876' id='c07d317a'/>
    <typedef-decl name='cb_move_function' type-id='543fe309' id='bdaa1a5c'/>
    <typedef-decl name='cb_nav_cause' type-id='7b2ee48e' id='2dc0f693'/>
    <typedef-decl name='cb_nav_hit' type-id='e1ccde28' id='883f29ad'/>
    <typedef-decl name='cb_nav_path' type-id='1d27a000' id='db41d5df'/>
    <typedef-decl name='cb_nav_path_link' type-id='4578fdb1' id='4d187930'/>
    <typedef-decl name='cb_nav_query' type-id='16ef5b5d' id='b421848c'/>
    <typedef-decl name='cb_nav_query_def' type-id='05e90a8d' id='2ee26c50'/>
    <typedef-decl name='cb_nav_route' type-id='dbdde5fc' id='5a8c6dd5'/>
    <typedef-decl name='cb_nav_why' type-id='a8444673' id='b1c7a832'/>
    <typedef-decl name='cb_pedestrian_action' type-id='842d7fea' id='2109afe6'/>
    <typedef-decl name='cb_pedestrian_arrays' type-id='bf534043' id='942ea17e'/>
    <typedef-decl name='cb_pedestrian_id' type-id='9c313c2d' id='efde7ee9'/>
    <typedef-decl name='cb_pedestrian_level' type-id='720667d6' id='d43ecffa'/>
    <typedef-decl name='cb_pedestrian_slot' type-id='b52ac73d' id='0db5d438'/>
    <typedef-decl name='cb_pedestrians' type-id='7701731d' id='7cb93ce0'/>
    <typedef-decl name='cb_pedestrians_def' type-id='13f72c4d' id='7369c804'/>
    <typedef-decl name='cb_pin' type-id='0e79e3d4' id='8a8a059d'/>
    <typedef-decl name='cb_pin_def' type-id='bac59288' id='2a1666cd'/>
    <typedef-decl name='cb_platform_id' type-id='9c313c2d' id='ad22f323'/>
    <typedef-decl name='cb_player_action' type-id='b358f3e6' id='d19fb31a'/>
    <typedef-decl name='cb_pose' type-id='dcf0f8c4' id='eaee237b'/>
    <typedef-decl name='cb_probe_blend' type-id='215250f1' id='6f6157d8'/>
    <typedef-decl name='cb_probe_cache' type-id='32949b28' id='8a02c6e5'/>
    <typedef-decl name='cb_probe_cache_def' type-id='527a573c' id='3d8475c5'/>
    <typedef-decl name='cb_probe_info' type-id='1c9d0e72' id='42c4f405'/>
    <typedef-decl name='cb_probe_step' type-id='b2b3b9a8' id='fa55070f'/>
    <typedef-decl name='cb_promotion' type-id='b4c9beab' id='01b9f86f'/>
    <typedef-decl name='cb_region_info' type-id='780d2376' id='0feca353'/>
    <typedef-decl name='cb_root_key' type-id='8fee94d5' id='cb7b1ffe'/>
    <typedef-decl name='cb_root_motion' type-id='6fc2d19c' id='979ab2dd'/>
    <typedef-decl name='cb_rotation_anchor' type-id='2c4783a4' id='6e2ec5f8'/>
    <typedef-decl name='cb_sky' type-id='69ea0376' id='2f10eb9f'/>
    <typedef-decl name='cb_spawn_filter' type-id='2e407737' id='7caa5bb8'/>
    <typedef-decl name='cb_spawn_info' type-id='254bdcc5' id='1322145e'/>
    <typedef-decl name='cb_spawn_slot' type-id='9f783f31' id='8141b81a'/>
    <typedef-decl name='cb_spawn_subject' type-id='90640d4e' id='2a50ec62'/>
    <typedef-decl name='cb_state_info' type-id='a919ed8f' id='be6b57c0'/>
    <typedef-decl name='cb_status' type-id='b20edb64' id='70540b38'/>
    <typedef-decl name='cb_stream_event' type-id='e17f989a' id='e39be969'/>
    <typedef-decl name='cb_stream_event_kind' type-id='da635a00' id='63785bd4'/>
    <typedef-decl name='cb_stream_job' type-id='c5c76c9c' id='5cb38732'/>
    <typedef-decl name='cb_streamer' type-id='a2895bb6' id='9a9061f1'/>
    <typedef-decl name='cb_streamer_def' type-id='3a9360ea' id='779a5a41'/>
    <typedef-decl name='cb_streamer_stats' type-id='e47881f6' id='df3e10a9'/>
    <typedef-decl name='cb_swarm' type-id='117486df' id='e87b8472'/>
    <typedef-decl name='cb_swarm_arm_info' type-id='e1f9e34b' id='d2f46b34'/>
    <typedef-decl name='cb_swarm_def' type-id='f4ff56b7' id='54bd9006'/>
    <typedef-decl name='cb_swarm_info' type-id='1bb82f1c' id='6fcb7e33'/>
    <typedef-decl name='cb_swarm_target' type-id='bb7806c9' id='39ffbc9a'/>
    <typedef-decl name='cb_sync_guest' type-id='e2874161' id='30c3987a'/>
    <typedef-decl name='cb_sync_step' type-id='4e76dd0d' id='a76e7fac'/>
    <typedef-decl name='cb_texture' type-id='f8e79634' id='e4751dd9'/>
    <typedef-decl name='cb_texture_alpha' type-id='23b201ce' id='8444fa2a'/>
    <typedef-decl name='cb_texture_format' type-id='004518c5' id='48a20251'/>
    <typedef-decl name='cb_texture_mip' type-id='7433e615' id='a5e17f54'/>
    <typedef-decl name='cb_texture_mips' type-id='53b3b292' id='48fb2a65'/>
    <typedef-decl name='cb_tick' type-id='db2667e4' id='910bd743'/>
    <typedef-decl name='cb_traffic' type-id='d7315106' id='2a648d63'/>
    <typedef-decl name='cb_traffic_def' type-id='31bbac5a' id='5bfc910b'/>
    <typedef-decl name='cb_traffic_light' type-id='59319f1c' id='5d83e398'/>
    <typedef-decl name='cb_traffic_obstacle' type-id='531f4b6a' id='46fb7515'/>
    <typedef-decl name='cb_transition' type-id='83d5d722' id='6192da6d'/>
    <typedef-decl name='cb_transition_def' type-id='733b6196' id='d52d803d'/>
    <typedef-decl name='cb_transition_kind' type-id='f93d21e4' id='6165c418'/>
    <typedef-decl name='cb_transition_refusal' type-id='af211b66' id='4d4fb9d2'/>
    <typedef-decl name='cb_transition_step' type-id='6e2b7df5' id='302bd5e4'/>
    <typedef-decl name='cb_transition_veto' type-id='8366dc5b' id='c482085a'/>
    <typedef-decl name='cb_translation_anchor' type-id='79a6af3f' id='ff30f133'/>
    <typedef-decl name='cb_trip' type-id='edeb952a' id='b5190f8d'/>
    <typedef-decl name='cb_trip_leg' type-id='80a8d709' id='8faaad22'/>
    <typedef-decl name='cb_trip_query' type-id='69a8f935' id='0ec91d1a'/>
    <typedef-decl name='cb_trip_query_def' type-id='b309eef5' id='3caaabde'/>
    <typedef-decl name='cb_trip_request' type-id='5f48b3b0' id='3949677b'/>
    <typedef-decl name='cb_vec3' type-id='11938ca2' id='eb69ee45'/>
    <typedef-decl name='cb_vertex_frame' type-id='4e2e7db5' id='61fe7772'/>
    <typedef-decl name='cb_vertex_part' type-id='0cb58ddd' id='ea2087f8'/>
    <typedef-decl name='cb_vertex_player' type-id='818dfedd' id='18662b8c'/>
    <typedef-decl name='cb_vertex_player_def' type-id='3eae660d' id='708a8350'/>
    <typedef-decl name='cb_vertex_player_info' type-id='e1888356' id='ae777751'/>
    <typedef-decl name='cb_warp' type-id='0ecab1ef' id='e5095fd4'/>
    <typedef-decl name='cb_warp_def' type-id='6a740a27' id='99d0ce88'/>
    <typedef-decl name='cb_whip' type-id='112b569b' id='b2a0a3d8'/>
    <typedef-decl name='cb_whip_def' type-id='ab2e7e93' id='1f5bac4c'/>
    <typedef-decl name='cb_whip_input' type-id='0f8b3780' id='48ccb53b'/>
    <typedef-decl name='cb_world' type-id='4832c9d3' id='bf05489a'/>
    <typedef-decl name='cb_world_change' type-id='43b6d134' id='1a90b7fb'/>
    <typedef-decl name='cb_world_def' type-id='b5e477db' id='395e0f5e'/>
    <typedef-decl name='cb_zone_info' type-id='769a3c34' id='7eafc6e5'/>
    <typedef-decl name='cb_zone_kind' type-id='84cac77f' id='4a8a0b23'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='149c6638' size-in-bits='32' id='8141bf33'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='149c6638' size-in-bits='48' id='45439f56'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='128' id='6f6d70c7'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eed'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eec'/>
    <pointer-type-def type-id='7fecc3a0' size-in-bits='64' id='33960512'/>
    <pointer-type-def type-id='c894953d' size-in-bits='64' id='d8e6b335'/>
    <pointer-type-def type-id='87edb6a8' size-in-bits='64' id='472ce3e9'/>
    <pointer-type-def type-id='d3c24ea8' size-in-bits='64' id='cc8eccbd'/>
    <pointer-type-def type-id='e7f38773' size-in-bits='64' id='64a0db92'/>
    <pointer-type-def type-id='8efa6a30' size-in-bits='64' id='633b6c0b'/>
    <pointer-type-def type-id='c7d90a34' size-in-bits='64' id='3784d675'/>
    <qualified-type-def type-id='3784d675' const='yes' id='6c947dea'/>
    <pointer-type-def type-id='6c947dea' size-in-bits='64' id='adc1f540'/>
    <pointer-type-def type-id='3784d675' size-in-bits='64' id='c51d778d'/>
    <pointer-type-def type-id='ab56dea8' size-in-bits='64' id='616bde45'/>
    <pointer-type-def type-id='a2b346c9' size-in-bits='64' id='806e3694'/>
    <pointer-type-def type-id='8287b980' size-in-bits='64' id='74a03f07'/>
    <pointer-type-def type-id='2d377fdd' size-in-bits='64' id='64ca325a'/>
    <pointer-type-def type-id='64ca325a' size-in-bits='64' id='1a4d6650'/>
    <pointer-type-def type-id='87aef70d' size-in-bits='64' id='de893686'/>
    <pointer-type-def type-id='3f9c52ca' size-in-bits='64' id='af5fee9f'/>
    <pointer-type-def type-id='219b2da6' size-in-bits='64' id='1be5322d'/>
    <pointer-type-def type-id='553491a5' size-in-bits='64' id='00820288'/>
    <pointer-type-def type-id='37a45287' size-in-bits='64' id='f5ddf8e0'/>
    <pointer-type-def type-id='3a5f821f' size-in-bits='64' id='ac486970'/>
    <pointer-type-def type-id='f0661deb' size-in-bits='64' id='2a818ef0'/>
    <pointer-type-def type-id='42a26edc' size-in-bits='64' id='fe59d9b9'/>
    <pointer-type-def type-id='e2535aef' size-in-bits='64' id='257727ca'/>
    <pointer-type-def type-id='46a2b7f1' size-in-bits='64' id='26cc8880'/>
    <pointer-type-def type-id='aedd5442' size-in-bits='64' id='dc9efe19'/>
    <pointer-type-def type-id='0260e50b' size-in-bits='64' id='34388744'/>
    <pointer-type-def type-id='fa240335' size-in-bits='64' id='7464561e'/>
    <pointer-type-def type-id='7464561e' size-in-bits='64' id='6df3b3dc'/>
    <pointer-type-def type-id='4aab98f5' size-in-bits='64' id='de803aca'/>
    <pointer-type-def type-id='2363d063' size-in-bits='64' id='7fb3834c'/>
    <pointer-type-def type-id='85ff3f6a' size-in-bits='64' id='bd5ebde5'/>
    <pointer-type-def type-id='b3d4821d' size-in-bits='64' id='ee2f62da'/>
    <pointer-type-def type-id='f0252681' size-in-bits='64' id='4b8e53e6'/>
    <pointer-type-def type-id='5303d65c' size-in-bits='64' id='844a78bb'/>
    <pointer-type-def type-id='82e9f34f' size-in-bits='64' id='59d78ba0'/>
    <pointer-type-def type-id='4e16557d' size-in-bits='64' id='63f13188'/>
    <pointer-type-def type-id='6998014d' size-in-bits='64' id='3a5061d2'/>
    <pointer-type-def type-id='2c4fb075' size-in-bits='64' id='0fc46a64'/>
    <pointer-type-def type-id='a31d3534' size-in-bits='64' id='6b12779f'/>
    <pointer-type-def type-id='880afacc' size-in-bits='64' id='6b4f5e29'/>
    <pointer-type-def type-id='9b7f4e3d' size-in-bits='64' id='75994050'/>
    <pointer-type-def type-id='9963bc6f' size-in-bits='64' id='2bf6722e'/>
    <pointer-type-def type-id='5f64e89d' size-in-bits='64' id='4d13b5ce'/>
    <pointer-type-def type-id='a51abb2c' size-in-bits='64' id='ee5ee64f'/>
    <pointer-type-def type-id='f1253d27' size-in-bits='64' id='a1d8a89e'/>
    <pointer-type-def type-id='7c27d21c' size-in-bits='64' id='aac2d80f'/>
    <pointer-type-def type-id='aac2d80f' size-in-bits='64' id='f5ba423f'/>
    <pointer-type-def type-id='20414d00' size-in-bits='64' id='a16ff447'/>
    <pointer-type-def type-id='fd5852e8' size-in-bits='64' id='361decb9'/>
    <pointer-type-def type-id='2faa3cc8' size-in-bits='64' id='1c9aa403'/>
    <pointer-type-def type-id='35b7fada' size-in-bits='64' id='41a15243'/>
    <pointer-type-def type-id='898a9f78' size-in-bits='64' id='2554897b'/>
    <pointer-type-def type-id='09d8cf89' size-in-bits='64' id='9dcdf942'/>
    <pointer-type-def type-id='3373a1ad' size-in-bits='64' id='de0a05ae'/>
    <pointer-type-def type-id='3f15654c' size-in-bits='64' id='3c2fed25'/>
    <pointer-type-def type-id='b1c4827d' size-in-bits='64' id='0a96372e'/>
    <pointer-type-def type-id='de14f2cc' size-in-bits='64' id='fa5e6597'/>
    <pointer-type-def type-id='e135aca8' size-in-bits='64' id='583c5493'/>
    <pointer-type-def type-id='e658bc0a' size-in-bits='64' id='c7a107e9'/>
    <pointer-type-def type-id='c7a107e9' size-in-bits='64' id='057f37f9'/>
    <pointer-type-def type-id='88bf21ae' size-in-bits='64' id='f2ecc369'/>
    <pointer-type-def type-id='635a1d5b' size-in-bits='64' id='b5b68d24'/>
    <pointer-type-def type-id='b5b68d24' size-in-bits='64' id='1c600d0a'/>
    <pointer-type-def type-id='c17d5853' size-in-bits='64' id='5e396b70'/>
    <pointer-type-def type-id='1d5a2299' size-in-bits='64' id='88af1ba2'/>
    <pointer-type-def type-id='f874ade1' size-in-bits='64' id='30dd65e6'/>
    <pointer-type-def type-id='f83b0966' size-in-bits='64' id='17dcb665'/>
    <pointer-type-def type-id='f580433a' size-in-bits='64' id='5df3ffc3'/>
    <pointer-type-def type-id='a21ec6a0' size-in-bits='64' id='40081bcb'/>
    <pointer-type-def type-id='ad59eb56' size-in-bits='64' id='17679829'/>
    <pointer-type-def type-id='17679829' size-in-bits='64' id='db144cb9'/>
    <pointer-type-def type-id='597193ca' size-in-bits='64' id='f26f87a9'/>
    <pointer-type-def type-id='0534fc54' size-in-bits='64' id='523dcb8d'/>
    <pointer-type-def type-id='f0191545' size-in-bits='64' id='8170a2bc'/>
    <pointer-type-def type-id='3134bf00' size-in-bits='64' id='1812dbf9'/>
    <pointer-type-def type-id='cb27c3c2' size-in-bits='64' id='77424107'/>
    <pointer-type-def type-id='69a23f6d' size-in-bits='64' id='e091c900'/>
    <pointer-type-def type-id='b4b7e394' size-in-bits='64' id='33ffa61d'/>
    <pointer-type-def type-id='ada6de20' size-in-bits='64' id='4cd1458f'/>
    <pointer-type-def type-id='4cd1458f' size-in-bits='64' id='9270a2bf'/>
    <pointer-type-def type-id='08e28b44' size-in-bits='64' id='c357b9c7'/>
    <pointer-type-def type-id='26c4a5f7' size-in-bits='64' id='86ed7458'/>
    <pointer-type-def type-id='9ee67e98' size-in-bits='64' id='30b23ef9'/>
    <pointer-type-def type-id='a20aafc3' size-in-bits='64' id='0e30505a'/>
    <pointer-type-def type-id='33e1b5bf' size-in-bits='64' id='f3a7bb6a'/>
    <pointer-type-def type-id='58069284' size-in-bits='64' id='14f7d295'/>
    <pointer-type-def type-id='07bde911' size-in-bits='64' id='9143e4cc'/>
    <pointer-type-def type-id='1fc4ca9f' size-in-bits='64' id='4df68d2a'/>
    <pointer-type-def type-id='6acd960b' size-in-bits='64' id='c0eee1f4'/>
    <pointer-type-def type-id='b706613d' size-in-bits='64' id='8ff9af34'/>
    <pointer-type-def type-id='f5c8a8ec' size-in-bits='64' id='2bee763b'/>
    <pointer-type-def type-id='e0bbcde5' size-in-bits='64' id='9225df34'/>
    <pointer-type-def type-id='9225df34' size-in-bits='64' id='2f9e3c3a'/>
    <pointer-type-def type-id='bc86ecc5' size-in-bits='64' id='cf7ba4a0'/>
    <pointer-type-def type-id='bc47b827' size-in-bits='64' id='ba6d2c08'/>
    <pointer-type-def type-id='87545937' size-in-bits='64' id='ca326d8a'/>
    <pointer-type-def type-id='07fb44c9' size-in-bits='64' id='8e85a234'/>
    <pointer-type-def type-id='23698ced' size-in-bits='64' id='171fe1b0'/>
    <pointer-type-def type-id='731a2a13' size-in-bits='64' id='c0cebb20'/>
    <pointer-type-def type-id='9e4d7f56' size-in-bits='64' id='69a57b2b'/>
    <pointer-type-def type-id='ca8f86b0' size-in-bits='64' id='3c4b2ecf'/>
    <pointer-type-def type-id='72ee5db2' size-in-bits='64' id='a68f3a15'/>
    <pointer-type-def type-id='991ff201' size-in-bits='64' id='6ed4811e'/>
    <pointer-type-def type-id='da1d5b27' size-in-bits='64' id='1a1c4e96'/>
    <pointer-type-def type-id='b2b057fb' size-in-bits='64' id='6dbdb7e0'/>
    <pointer-type-def type-id='7b77bcba' size-in-bits='64' id='b9d64887'/>
    <pointer-type-def type-id='c07d317a' size-in-bits='64' id='b38d5deb'/>
    <pointer-type-def type-id='bdaa1a5c' size-in-bits='64' id='c0c4c8a5'/>
    <pointer-type-def type-id='2dc0f693' size-in-bits='64' id='7c9490b4'/>
    <pointer-type-def type-id='883f29ad' size-in-bits='64' id='560705ee'/>
    <pointer-type-def type-id='db41d5df' size-in-bits='64' id='5030df46'/>
    <pointer-type-def type-id='4d187930' size-in-bits='64' id='321efec9'/>
    <pointer-type-def type-id='b421848c' size-in-bits='64' id='a1bff7ed'/>
    <pointer-type-def type-id='a1bff7ed' size-in-bits='64' id='68330e45'/>
    <pointer-type-def type-id='2ee26c50' size-in-bits='64' id='92013aed'/>
    <pointer-type-def type-id='5a8c6dd5' size-in-bits='64' id='9e61c59a'/>
    <pointer-type-def type-id='b1c7a832' size-in-bits='64' id='c78b0c43'/>
    <pointer-type-def type-id='2109afe6' size-in-bits='64' id='238f336b'/>
    <pointer-type-def type-id='942ea17e' size-in-bits='64' id='12101a33'/>
    <pointer-type-def type-id='efde7ee9' size-in-bits='64' id='5414474a'/>
    <pointer-type-def type-id='d43ecffa' size-in-bits='64' id='28a2a2e9'/>
    <pointer-type-def type-id='0db5d438' size-in-bits='64' id='17712acd'/>
    <pointer-type-def type-id='7cb93ce0' size-in-bits='64' id='5fae441d'/>
    <pointer-type-def type-id='5fae441d' size-in-bits='64' id='d6556295'/>
    <pointer-type-def type-id='7369c804' size-in-bits='64' id='8dba077d'/>
    <pointer-type-def type-id='8a8a059d' size-in-bits='64' id='199fd002'/>
    <pointer-type-def type-id='2a1666cd' size-in-bits='64' id='d615ae1e'/>
    <pointer-type-def type-id='ad22f323' size-in-bits='64' id='92de7f68'/>
    <pointer-type-def type-id='d19fb31a' size-in-bits='64' id='a785748f'/>
    <pointer-type-def type-id='eaee237b' size-in-bits='64' id='91dd1ff2'/>
    <pointer-type-def type-id='6f6157d8' size-in-bits='64' id='8cdd6729'/>
    <pointer-type-def type-id='8a02c6e5' size-in-bits='64' id='1452031e'/>
    <pointer-type-def type-id='1452031e' size-in-bits='64' id='311b0adc'/>
    <pointer-type-def type-id='3d8475c5' size-in-bits='64' id='b6dbb7ca'/>
    <pointer-type-def type-id='42c4f405' size-in-bits='64' id='a4f85690'/>
    <pointer-type-def type-id='fa55070f' size-in-bits='64' id='b1db49be'/>
    <pointer-type-def type-id='01b9f86f' size-in-bits='64' id='e84b2148'/>
    <pointer-type-def type-id='0feca353' size-in-bits='64' id='620a870c'/>
    <pointer-type-def type-id='cb7b1ffe' size-in-bits='64' id='fce15535'/>
    <pointer-type-def type-id='979ab2dd' size-in-bits='64' id='a83d7b4a'/>
    <pointer-type-def type-id='6e2ec5f8' size-in-bits='64' id='e6de2089'/>
    <pointer-type-def type-id='2f10eb9f' size-in-bits='64' id='4bac921c'/>
    <pointer-type-def type-id='7caa5bb8' size-in-bits='64' id='26d04dbf'/>
    <pointer-type-def type-id='1322145e' size-in-bits='64' id='25df4da5'/>
    <pointer-type-def type-id='8141b81a' size-in-bits='64' id='5d1af839'/>
    <pointer-type-def type-id='2a50ec62' size-in-bits='64' id='19c46277'/>
    <pointer-type-def type-id='be6b57c0' size-in-bits='64' id='ea2422d7'/>
    <pointer-type-def type-id='70540b38' size-in-bits='64' id='e81189f7'/>
    <pointer-type-def type-id='e39be969' size-in-bits='64' id='3891d998'/>
    <pointer-type-def type-id='63785bd4' size-in-bits='64' id='cb965c65'/>
    <pointer-type-def type-id='5cb38732' size-in-bits='64' id='4edae469'/>
    <pointer-type-def type-id='9a9061f1' size-in-bits='64' id='a129f31c'/>
    <pointer-type-def type-id='a129f31c' size-in-bits='64' id='eb09de02'/>
    <pointer-type-def type-id='779a5a41' size-in-bits='64' id='573586b8'/>
    <pointer-type-def type-id='df3e10a9' size-in-bits='64' id='0e64230c'/>
    <pointer-type-def type-id='e87b8472' size-in-bits='64' id='20dadec7'/>
    <pointer-type-def type-id='20dadec7' size-in-bits='64' id='a58cef17'/>
    <pointer-type-def type-id='d2f46b34' size-in-bits='64' id='47735c1b'/>
    <pointer-type-def type-id='54bd9006' size-in-bits='64' id='0f79844f'/>
    <pointer-type-def type-id='6fcb7e33' size-in-bits='64' id='762e23aa'/>
    <pointer-type-def type-id='39ffbc9a' size-in-bits='64' id='aeaad111'/>
    <pointer-type-def type-id='30c3987a' size-in-bits='64' id='7cfb9499'/>
    <pointer-type-def type-id='a76e7fac' size-in-bits='64' id='1dc38ffd'/>
    <pointer-type-def type-id='e4751dd9' size-in-bits='64' id='b70da512'/>
    <pointer-type-def type-id='8444fa2a' size-in-bits='64' id='65de474f'/>
    <pointer-type-def type-id='48a20251' size-in-bits='64' id='9ecd00c4'/>
    <pointer-type-def type-id='a5e17f54' size-in-bits='64' id='ddf0bd55'/>
    <pointer-type-def type-id='48fb2a65' size-in-bits='64' id='b644e2c0'/>
    <pointer-type-def type-id='910bd743' size-in-bits='64' id='346e26a2'/>
    <pointer-type-def type-id='2a648d63' size-in-bits='64' id='bd62f5dc'/>
    <pointer-type-def type-id='bd62f5dc' size-in-bits='64' id='18c93242'/>
    <pointer-type-def type-id='5bfc910b' size-in-bits='64' id='674cbf78'/>
    <pointer-type-def type-id='5d83e398' size-in-bits='64' id='9fdab275'/>
    <pointer-type-def type-id='46fb7515' size-in-bits='64' id='3a9a3278'/>
    <pointer-type-def type-id='6192da6d' size-in-bits='64' id='fec4ab60'/>
    <pointer-type-def type-id='fec4ab60' size-in-bits='64' id='5999a57e'/>
    <pointer-type-def type-id='d52d803d' size-in-bits='64' id='03f997cc'/>
    <pointer-type-def type-id='6165c418' size-in-bits='64' id='81fd4dfd'/>
    <pointer-type-def type-id='4d4fb9d2' size-in-bits='64' id='38444749'/>
    <pointer-type-def type-id='302bd5e4' size-in-bits='64' id='9c3af115'/>
    <pointer-type-def type-id='c482085a' size-in-bits='64' id='97fc92cf'/>
    <pointer-type-def type-id='ff30f133' size-in-bits='64' id='d55b240e'/>
    <pointer-type-def type-id='b5190f8d' size-in-bits='64' id='c4dadd68'/>
    <pointer-type-def type-id='8faaad22' size-in-bits='64' id='3b5ad9a1'/>
    <pointer-type-def type-id='0ec91d1a' size-in-bits='64' id='98232435'/>
    <pointer-type-def type-id='98232435' size-in-bits='64' id='9e51dccd'/>
    <pointer-type-def type-id='3caaabde' size-in-bits='64' id='cdb21205'/>
    <pointer-type-def type-id='3949677b' size-in-bits='64' id='78c503c6'/>
    <pointer-type-def type-id='eb69ee45' size-in-bits='64' id='924d4890'/>
    <pointer-type-def type-id='61fe7772' size-in-bits='64' id='0d9f0b95'/>
    <pointer-type-def type-id='ea2087f8' size-in-bits='64' id='ef9dc0dd'/>
    <pointer-type-def type-id='18662b8c' size-in-bits='64' id='49f4eabd'/>
    <pointer-type-def type-id='49f4eabd' size-in-bits='64' id='038d4bb5'/>
    <pointer-type-def type-id='708a8350' size-in-bits='64' id='fe92615d'/>
    <pointer-type-def type-id='ae777751' size-in-bits='64' id='04fc8b4c'/>
    <pointer-type-def type-id='e5095fd4' size-in-bits='64' id='5be72757'/>
    <pointer-type-def type-id='99d0ce88' size-in-bits='64' id='1b813cff'/>
    <pointer-type-def type-id='b2a0a3d8' size-in-bits='64' id='ce38c1fb'/>
    <pointer-type-def type-id='ce38c1fb' size-in-bits='64' id='74591c03'/>
    <pointer-type-def type-id='1f5bac4c' size-in-bits='64' id='cc2b8f63'/>
    <pointer-type-def type-id='48ccb53b' size-in-bits='64' id='5f9787e6'/>
    <pointer-type-def type-id='bf05489a' size-in-bits='64' id='831b5de3'/>
    <pointer-type-def type-id='831b5de3' size-in-bits='64' id='2d14a36b'/>
    <pointer-type-def type-id='1a90b7fb' size-in-bits='64' id='362bb8e2'/>
    <pointer-type-def type-id='395e0f5e' size-in-bits='64' id='cebc9b7b'/>
    <pointer-type-def type-id='7eafc6e5' size-in-bits='64' id='3932add2'/>
    <pointer-type-def type-id='4a8a0b23' size-in-bits='64' id='cab22888'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='87edb6a8' const='yes' id='c76621f8'/>
    <pointer-type-def type-id='c76621f8' size-in-bits='64' id='b7c73d96'/>
    <qualified-type-def type-id='c7d90a34' const='yes' id='dbe5b724'/>
    <pointer-type-def type-id='dbe5b724' size-in-bits='64' id='389f2b0a'/>
    <qualified-type-def type-id='ab56dea8' const='yes' id='d0dfbbb8'/>
    <pointer-type-def type-id='d0dfbbb8' size-in-bits='64' id='623446d6'/>
    <qualified-type-def type-id='2d377fdd' const='yes' id='b97a218d'/>
    <pointer-type-def type-id='b97a218d' size-in-bits='64' id='a242f9e5'/>
    <qualified-type-def type-id='87aef70d' const='yes' id='5d79779d'/>
    <pointer-type-def type-id='5d79779d' size-in-bits='64' id='dd377515'/>
    <qualified-type-def type-id='3f9c52ca' const='yes' id='3082a91a'/>
    <pointer-type-def type-id='3082a91a' size-in-bits='64' id='8db05690'/>
    <qualified-type-def type-id='553491a5' const='yes' id='edc45c15'/>
    <pointer-type-def type-id='edc45c15' size-in-bits='64' id='8b1d372d'/>
    <qualified-type-def type-id='3a5f821f' const='yes' id='ee82a94f'/>
    <pointer-type-def type-id='ee82a94f' size-in-bits='64' id='dcb0a9ff'/>
    <qualified-type-def type-id='aedd5442' const='yes' id='f2cd10b2'/>
    <pointer-type-def type-id='f2cd10b2' size-in-bits='64' id='d0d11f48'/>
    <qualified-type-def type-id='4aab98f5' const='yes' id='9a505f25'/>
    <pointer-type-def type-id='9a505f25' size-in-bits='64' id='fb85a49d'/>
    <qualified-type-def type-id='85ff3f6a' const='yes' id='d85bca9a'/>
    <pointer-type-def type-id='d85bca9a' size-in-bits='64' id='48801310'/>
    <qualified-type-def type-id='f0252681' const='yes' id='bd0bbe31'/>
    <pointer-type-def type-id='bd0bbe31' size-in-bits='64' id='b47c4481'/>
    <qualified-type-def type-id='82e9f34f' const='yes' id='f14ab4bf'/>
    <pointer-type-def type-id='f14ab4bf' size-in-bits='64' id='6d9a468f'/>
    <qualified-type-def type-id='4e16557d' const='yes' id='b13845ed'/>
    <pointer-type-def type-id='b13845ed' size-in-bits='64' id='c295d845'/>
    <qualified-type-def type-id='6998014d' const='yes' id='fa735e1d'/>
    <pointer-type-def type-id='fa735e1d' size-in-bits='64' id='7a9d5095'/>
    <qualified-type-def type-id='9b7f4e3d' const='yes' id='2cf2c22d'/>
    <pointer-type-def type-id='2cf2c22d' size-in-bits='64' id='c9277105'/>
    <qualified-type-def type-id='5f64e89d' const='yes' id='09e728cd'/>
    <pointer-type-def type-id='09e728cd' size-in-bits='64' id='7de563a5'/>
    <qualified-type-def type-id='f1253d27' const='yes' id='efab9d17'/>
    <pointer-type-def type-id='efab9d17' size-in-bits='64' id='88288707'/>
    <qualified-type-def type-id='7c27d21c' const='yes' id='ce34ab6c'/>
    <pointer-type-def type-id='ce34ab6c' size-in-bits='64' id='e2e99f32'/>
    <qualified-type-def type-id='20414d00' const='yes' id='becdc6f0'/>
    <pointer-type-def type-id='becdc6f0' size-in-bits='64' id='37f0092e'/>
    <qualified-type-def type-id='09d8cf89' const='yes' id='7dc6bb39'/>
    <pointer-type-def type-id='7dc6bb39' size-in-bits='64' id='12d87ee9'/>
    <qualified-type-def type-id='3f15654c' const='yes' id='7660029c'/>
    <pointer-type-def type-id='7660029c' size-in-bits='64' id='0f244482'/>
    <qualified-type-def type-id='b1c4827d' const='yes' id='0f995f2d'/>
    <pointer-type-def type-id='0f995f2d' size-in-bits='64' id='95709805'/>
    <qualified-type-def type-id='e658bc0a' const='yes' id='ec7120fa'/>
    <pointer-type-def type-id='ec7120fa' size-in-bits='64' id='0616a770'/>
    <qualified-type-def type-id='88bf21ae' const='yes' id='67dbb37e'/>
    <pointer-type-def type-id='67dbb37e' size-in-bits='64' id='d2db4d3c'/>
    <qualified-type-def type-id='635a1d5b' const='yes' id='542a6c4b'/>
    <pointer-type-def type-id='542a6c4b' size-in-bits='64' id='dfc89cb3'/>
    <qualified-type-def type-id='c17d5853' const='yes' id='2078eb23'/>
    <pointer-type-def type-id='2078eb23' size-in-bits='64' id='2759ff2b'/>
    <qualified-type-def type-id='1d5a2299' const='yes' id='976725e9'/>
    <pointer-type-def type-id='976725e9' size-in-bits='64' id='1a6071f9'/>
    <qualified-type-def type-id='f83b0966' const='yes' id='4e972d96'/>
    <pointer-type-def type-id='4e972d96' size-in-bits='64' id='73fcfef4'/>
    <qualified-type-def type-id='ad59eb56' const='yes' id='50a77e06'/>
    <pointer-type-def type-id='50a77e06' size-in-bits='64' id='23ab9f44'/>
    <qualified-type-def type-id='597193ca' const='yes' id='13a7a95a'/>
    <pointer-type-def type-id='13a7a95a' size-in-bits='64' id='60efbb50'/>
    <qualified-type-def type-id='0534fc54' const='yes' id='336fa624'/>
    <pointer-type-def type-id='336fa624' size-in-bits='64' id='06c2680a'/>
    <qualified-type-def type-id='b4b7e394' const='yes' id='81acffa4'/>
    <pointer-type-def type-id='81acffa4' size-in-bits='64' id='b1564c8a'/>
    <qualified-type-def type-id='08e28b44' const='yes' id='ee4fe374'/>
    <pointer-type-def type-id='ee4fe374' size-in-bits='64' id='85c2ecfa'/>
    <qualified-type-def type-id='26c4a5f7' const='yes' id='0718c227'/>
    <pointer-type-def type-id='0718c227' size-in-bits='64' id='38f97a77'/>
    <qualified-type-def type-id='9ee67e98' const='yes' id='439fdba8'/>
    <pointer-type-def type-id='439fdba8' size-in-bits='64' id='f6a68da6'/>
    <qualified-type-def type-id='33e1b5bf' const='yes' id='fa2e584f'/>
    <pointer-type-def type-id='fa2e584f' size-in-bits='64' id='3bf526ff'/>
    <qualified-type-def type-id='f5c8a8ec' const='yes' id='4d0ea9dc'/>
    <pointer-type-def type-id='4d0ea9dc' size-in-bits='64' id='44158e42'/>
    <qualified-type-def type-id='e0bbcde5' const='yes' id='c940dd95'/>
    <pointer-type-def type-id='c940dd95' size-in-bits='64' id='901d13ad'/>
    <qualified-type-def type-id='bc86ecc5' const='yes' id='3387e795'/>
    <pointer-type-def type-id='3387e795' size-in-bits='64' id='ddf1d1ad'/>
    <qualified-type-def type-id='87545937' const='yes' id='1717b0c7'/>
    <pointer-type-def type-id='1717b0c7' size-in-bits='64' id='474b8517'/>
    <qualified-type-def type-id='07fb44c9' const='yes' id='a9aa0079'/>
    <pointer-type-def type-id='a9aa0079' size-in-bits='64' id='699e82a9'/>
    <qualified-type-def type-id='72ee5db2' const='yes' id='99d4ace2'/>
    <pointer-type-def type-id='99d4ace2' size-in-bits='64' id='f1cbfed8'/>
    <qualified-type-def type-id='da1d5b27' const='yes' id='449a69d7'/>
    <pointer-type-def type-id='449a69d7' size-in-bits='64' id='fc14d947'/>
    <qualified-type-def type-id='b2b057fb' const='yes' id='a4e7046b'/>
    <pointer-type-def type-id='a4e7046b' size-in-bits='64' id='d8abb253'/>
    <qualified-type-def type-id='7b77bcba' const='yes' id='e3cc97aa'/>
    <pointer-type-def type-id='e3cc97aa' size-in-bits='64' id='1b127e80'/>
    <qualified-type-def type-id='b421848c' const='yes' id='84ce83bc'/>
    <pointer-type-def type-id='84ce83bc' size-in-bits='64' id='a7192522'/>
    <qualified-type-def type-id='2ee26c50' const='yes' id='bad54a60'/>
    <pointer-type-def type-id='bad54a60' size-in-bits='64' id='67c3f27e'/>
    <qualified-type-def type-id='efde7ee9' const='yes' id='01ea1cb9'/>
    <pointer-type-def type-id='01ea1cb9' size-in-bits='64' id='968afb69'/>
    <qualified-type-def type-id='0db5d438' const='yes' id='ba18fdc8'/>
    <pointer-type-def type-id='ba18fdc8' size-in-bits='64' id='d757aac6'/>
    <qualified-type-def type-id='7cb93ce0' const='yes' id='ed45acf0'/>
    <pointer-type-def type-id='ed45acf0' size-in-bits='64' id='5eaf1b2e'/>
    <qualified-type-def type-id='7369c804' const='yes' id='c6ce3bb4'/>
    <pointer-type-def type-id='c6ce3bb4' size-in-bits='64' id='94a7d9ba'/>
    <qualified-type-def type-id='2a1666cd' const='yes' id='957b31bd'/>
    <pointer-type-def type-id='957b31bd' size-in-bits='64' id='e7ef10b5'/>
    <qualified-type-def type-id='eaee237b' const='yes' id='9a54154b'/>
    <pointer-type-def type-id='9a54154b' size-in-bits='64' id='535da7b3'/>
    <qualified-type-def type-id='8a02c6e5' const='yes' id='031205f5'/>
    <pointer-type-def type-id='031205f5' size-in-bits='64' id='b45f3e0d'/>
    <qualified-type-def type-id='3d8475c5' const='yes' id='cc9d8fb5'/>
    <pointer-type-def type-id='cc9d8fb5' size-in-bits='64' id='bb09174d'/>
    <qualified-type-def type-id='cb7b1ffe' const='yes' id='346f3d4e'/>
    <pointer-type-def type-id='346f3d4e' size-in-bits='64' id='ef1da46c'/>
    <qualified-type-def type-id='979ab2dd' const='yes' id='51da31cd'/>
    <pointer-type-def type-id='51da31cd' size-in-bits='64' id='c17c8ea5'/>
    <qualified-type-def type-id='7caa5bb8' const='yes' id='798b0288'/>
    <pointer-type-def type-id='798b0288' size-in-bits='64' id='f7d52506'/>
    <qualified-type-def type-id='9a9061f1' const='yes' id='26132181'/>
    <pointer-type-def type-id='26132181' size-in-bits='64' id='9b1e0031'/>
    <qualified-type-def type-id='779a5a41' const='yes' id='b036b7f1'/>
    <pointer-type-def type-id='b036b7f1' size-in-bits='64' id='41236dc1'/>
    <qualified-type-def type-id='e87b8472' const='yes' id='38a5f5c2'/>
    <pointer-type-def type-id='38a5f5c2' size-in-bits='64' id='15421c38'/>
    <qualified-type-def type-id='54bd9006' const='yes' id='51c8aa76'/>
    <pointer-type-def type-id='51c8aa76' size-in-bits='64' id='1ae42ed4'/>
    <qualified-type-def type-id='39ffbc9a' const='yes' id='c64d9a4a'/>
    <pointer-type-def type-id='c64d9a4a' size-in-bits='64' id='8c2a0520'/>
    <qualified-type-def type-id='a76e7fac' const='yes' id='1a07199c'/>
    <pointer-type-def type-id='1a07199c' size-in-bits='64' id='af2d7982'/>
    <qualified-type-def type-id='e4751dd9' const='yes' id='56c728e9'/>
    <pointer-type-def type-id='56c728e9' size-in-bits='64' id='5e852af9'/>
    <qualified-type-def type-id='910bd743' const='yes' id='94599cf3'/>
    <pointer-type-def type-id='94599cf3' size-in-bits='64' id='6211e99b'/>
    <qualified-type-def type-id='2a648d63' const='yes' id='f620dcd3'/>
    <pointer-type-def type-id='f620dcd3' size-in-bits='64' id='6ebbdbfb'/>
    <qualified-type-def type-id='5bfc910b' const='yes' id='1d60badb'/>
    <pointer-type-def type-id='1d60badb' size-in-bits='64' id='30464963'/>
    <qualified-type-def type-id='46fb7515' const='yes' id='3350e685'/>
    <pointer-type-def type-id='3350e685' size-in-bits='64' id='775b257d'/>
    <qualified-type-def type-id='d52d803d' const='yes' id='22d0962d'/>
    <pointer-type-def type-id='22d0962d' size-in-bits='64' id='d55c2d05'/>
    <qualified-type-def type-id='3caaabde' const='yes' id='e913fa0e'/>
    <pointer-type-def type-id='e913fa0e' size-in-bits='64' id='0e72c6ac'/>
    <qualified-type-def type-id='3949677b' const='yes' id='f105ce2b'/>
    <pointer-type-def type-id='f105ce2b' size-in-bits='64' id='6d234b93'/>
    <qualified-type-def type-id='eb69ee45' const='yes' id='f56b3155'/>
    <pointer-type-def type-id='f56b3155' size-in-bits='64' id='d6beeaed'/>
    <qualified-type-def type-id='61fe7772' const='yes' id='d3731f02'/>
    <pointer-type-def type-id='d3731f02' size-in-bits='64' id='063a0bf8'/>
    <qualified-type-def type-id='18662b8c' const='yes' id='6037cdfc'/>
    <pointer-type-def type-id='6037cdfc' size-in-bits='64' id='4dd907e2'/>
    <qualified-type-def type-id='708a8350' const='yes' id='d516aaa0'/>
    <pointer-type-def type-id='d516aaa0' size-in-bits='64' id='fcae773e'/>
    <qualified-type-def type-id='99d0ce88' const='yes' id='2d9d9dd8'/>
    <pointer-type-def type-id='2d9d9dd8' size-in-bits='64' id='c11fa3f6'/>
    <qualified-type-def type-id='1f5bac4c' const='yes' id='792780fc'/>
    <pointer-type-def type-id='792780fc' size-in-bits='64' id='8f2fd0e2'/>
    <qualified-type-def type-id='48ccb53b' const='yes' id='4b671bcb'/>
    <pointer-type-def type-id='4b671bcb' size-in-bits='64' id='9450e333'/>
    <qualified-type-def type-id='bf05489a' const='yes' id='ec8157ca'/>
    <pointer-type-def type-id='ec8157ca' size-in-bits='64' id='2f9d55a0'/>
    <qualified-type-def type-id='395e0f5e' const='yes' id='90c1d86e'/>
    <pointer-type-def type-id='90c1d86e' size-in-bits='64' id='2527730c'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='fcc29f4f' size-in-bits='64' id='43d40c33'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='e1f2b588' size-in-bits='64' id='61f8f642'/>
    <pointer-type-def type-id='aec47357' size-in-bits='64' id='5ca98713'/>
    <pointer-type-def type-id='9a7fa13b' size-in-bits='64' id='42b62cdf'/>
    <pointer-type-def type-id='149c6638' size-in-bits='64' id='8a121f49'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='d43f86ed' size-in-bits='64' id='55f65f51'/>
    <pointer-type-def type-id='a655606e' size-in-bits='64' id='bbfc4790'/>
    <pointer-type-def type-id='7e1cead0' size-in-bits='64' id='ea163122'/>
    <pointer-type-def type-id='a3fc9c14' size-in-bits='64' id='8a2e4c96'/>
    <pointer-type-def type-id='40447f70' size-in-bits='64' id='2bc84efa'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='cb_air_mover' is-struct='yes' visibility='default' is-declaration-only='yes' id='e57a6df5'/>
    <class-decl name='cb_air_query' is-struct='yes' visibility='default' is-declaration-only='yes' id='97bf5cdc'/>
    <class-decl name='cb_blanket' is-struct='yes' visibility='default' is-declaration-only='yes' id='13ef91c8'/>
    <class-decl name='cb_bot_turn' is-struct='yes' visibility='default' is-declaration-only='yes' id='42cf3af8'/>
    <class-decl name='cb_bots' is-struct='yes' visibility='default' is-declaration-only='yes' id='458c8cb7'/>
    <class-decl name='cb_critters' is-struct='yes' visibility='default' is-declaration-only='yes' id='f7f30d71'/>
    <class-decl name='cb_crowd' is-struct='yes' visibility='default' is-declaration-only='yes' id='5ff1808e'/>
    <class-decl name='cb_director' is-struct='yes' visibility='default' is-declaration-only='yes' id='ac54d461'/>
    <class-decl name='cb_follower' is-struct='yes' visibility='default' is-declaration-only='yes' id='4bfd9b07'/>
    <class-decl name='cb_hibernates' is-struct='yes' visibility='default' is-declaration-only='yes' id='4bc5bc8e'/>
    <class-decl name='cb_nav_query' is-struct='yes' visibility='default' is-declaration-only='yes' id='16ef5b5d'/>
    <class-decl name='cb_pedestrians' is-struct='yes' visibility='default' is-declaration-only='yes' id='7701731d'/>
    <class-decl name='cb_probe_cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='32949b28'/>
    <class-decl name='cb_streamer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a2895bb6'/>
    <class-decl name='cb_swarm' is-struct='yes' visibility='default' is-declaration-only='yes' id='117486df'/>
    <class-decl name='cb_traffic' is-struct='yes' visibility='default' is-declaration-only='yes' id='d7315106'/>
    <class-decl name='cb_transition' is-struct='yes' visibility='default' is-declaration-only='yes' id='83d5d722'/>
    <class-decl name='cb_trip_query' is-struct='yes' visibility='default' is-declaration-only='yes' id='69a8f935'/>
    <class-decl name='cb_vertex_player' is-struct='yes' visibility='default' is-declaration-only='yes' id='818dfedd'/>
    <class-decl name='cb_whip' is-struct='yes' visibility='default' is-declaration-only='yes' id='112b569b'/>
    <class-decl name='cb_world' is-struct='yes' visibility='default' is-declaration-only='yes' id='4832c9d3'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='cb_air_query_create' mangled-name='cb_air_query_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_query_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='dd377515'/>
      <parameter type-id='1a4d6650'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_query_destroy' mangled-name='cb_air_query_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_query_destroy'>
      <parameter type-id='64ca325a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_air_query_get_info' mangled-name='cb_air_query_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_query_get_info'>
      <parameter type-id='a242f9e5'/>
      <parameter type-id='64a0db92'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_test_point' mangled-name='cb_air_test_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_test_point'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='90421557'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_find_nearest' mangled-name='cb_air_find_nearest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_find_nearest'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_cast_agent' mangled-name='cb_air_cast_agent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_cast_agent'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='cc8eccbd'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_cast_ray' mangled-name='cb_air_cast_ray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_cast_ray'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='cc8eccbd'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_cast_sphere' mangled-name='cb_air_cast_sphere' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_cast_sphere'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='cc8eccbd'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_curve_point' mangled-name='cb_curve_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_curve_point'>
      <parameter type-id='1a6071f9'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='eb69ee45'/>
    </function-decl>
    <function-decl name='cb_air_smooth_path' mangled-name='cb_air_smooth_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_smooth_path'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='8b1d372d'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='88af1ba2'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='f5ddf8e0'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_create' mangled-name='cb_air_mover_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='623446d6'/>
      <parameter type-id='c51d778d'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_destroy' mangled-name='cb_air_mover_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_destroy'>
      <parameter type-id='3784d675'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_air_mover_set_path' mangled-name='cb_air_mover_set_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_set_path'>
      <parameter type-id='3784d675'/>
      <parameter type-id='1a6071f9'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_set_mode' mangled-name='cb_air_mover_set_mode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_set_mode'>
      <parameter type-id='3784d675'/>
      <parameter type-id='8efa6a30'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_look_at' mangled-name='cb_air_mover_look_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_look_at'>
      <parameter type-id='3784d675'/>
      <parameter type-id='d6beeaed'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_set_clamped' mangled-name='cb_air_mover_set_clamped' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_set_clamped'>
      <parameter type-id='3784d675'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_displace' mangled-name='cb_air_mover_displace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_displace'>
      <parameter type-id='3784d675'/>
      <parameter type-id='64ca325a'/>
      <parameter type-id='bd5ebde5'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_movers_update' mangled-name='cb_air_movers_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_movers_update'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='adc1f540'/>
      <parameter type-id='bd5ebde5'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_mover_get_info' mangled-name='cb_air_mover_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_mover_get_info'>
      <parameter type-id='389f2b0a'/>
      <parameter type-id='806e3694'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_can_reach' mangled-name='cb_air_can_reach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_can_reach'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_find_path' mangled-name='cb_air_find_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_find_path'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='74a03f07'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_begin_path' mangled-name='cb_air_begin_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_begin_path'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_continue_path' mangled-name='cb_air_continue_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_continue_path'>
      <parameter type-id='64ca325a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='74a03f07'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_rebuild' mangled-name='cb_air_rebuild' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_rebuild'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='8db05690'/>
      <parameter type-id='1be5322d'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_air_undo_rebuild' mangled-name='cb_air_undo_rebuild' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_air_undo_rebuild'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='219b2da6'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_batch_count' mangled-name='cb_art_batch_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_batch_count'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_get_batch' mangled-name='cb_art_get_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_get_batch'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='fe59d9b9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_get_part' mangled-name='cb_art_get_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_get_part'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='26cc8880'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_decode_mesh' mangled-name='cb_art_decode_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_decode_mesh'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='dc9efe19'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_decode_instances' mangled-name='cb_art_decode_instances' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_decode_instances'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='257727ca'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_art_normal' mangled-name='cb_art_normal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_art_normal'>
      <parameter type-id='d0d11f48'/>
      <return type-id='eb69ee45'/>
    </function-decl>
    <function-decl name='cb_bots_set_difficulty' mangled-name='cb_bots_set_difficulty' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_set_difficulty'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_set_player' mangled-name='cb_bots_set_player' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_set_player'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='c9277105'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_report_action' mangled-name='cb_bots_report_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_report_action'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='d19fb31a'/>
      <parameter type-id='2c4fb075'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_report_attack' mangled-name='cb_bots_report_attack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_report_attack'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='7a9d5095'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_report_hit' mangled-name='cb_bots_report_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_report_hit'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='7a9d5095'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_report_noise' mangled-name='cb_bots_report_noise' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_report_noise'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_get_awareness' mangled-name='cb_bots_get_awareness' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_get_awareness'>
      <parameter type-id='e2e99f32'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='ee2f62da'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_set_interactables' mangled-name='cb_bots_set_interactables' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_set_interactables'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_draw' mangled-name='cb_bots_draw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_draw'>
      <parameter type-id='e2e99f32'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='c295d845'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_explain' mangled-name='cb_bots_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_explain'>
      <parameter type-id='e2e99f32'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_register_state' mangled-name='cb_bots_register_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_register_state'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='7de563a5'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_register_move' mangled-name='cb_bots_register_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_register_move'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='7de563a5'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_register_condition' mangled-name='cb_bots_register_condition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_register_condition'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='ee5ee64f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_add_branch' mangled-name='cb_bots_add_branch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_add_branch'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bot_look' mangled-name='cb_bot_look' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_look'>
      <parameter type-id='88288707'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='2bf6722e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bot_get_age_s' mangled-name='cb_bot_get_age_s' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_get_age_s'>
      <parameter type-id='88288707'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='cb_bot_roll' mangled-name='cb_bot_roll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_roll'>
      <parameter type-id='a1d8a89e'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='cb_bot_run_named' mangled-name='cb_bot_run_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_run_named'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='880afacc'/>
    </function-decl>
    <function-decl name='cb_bot_go_to' mangled-name='cb_bot_go_to' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_go_to'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='880afacc'/>
    </function-decl>
    <function-decl name='cb_bot_face' mangled-name='cb_bot_face' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_face'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='880afacc'/>
    </function-decl>
    <function-decl name='cb_bot_aim' mangled-name='cb_bot_aim' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_aim'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bot_displace' mangled-name='cb_bot_displace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_displace'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bot_commit' mangled-name='cb_bot_commit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_commit'>
      <parameter type-id='a1d8a89e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bot_play' mangled-name='cb_bot_play' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_play'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bot_has_reached' mangled-name='cb_bot_has_reached' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_has_reached'>
      <parameter type-id='88288707'/>
      <parameter type-id='f0661deb'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_bot_get_number' mangled-name='cb_bot_get_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_get_number'>
      <parameter type-id='88288707'/>
      <parameter type-id='80f4b756'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='cb_bot_get_text' mangled-name='cb_bot_get_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_get_text'>
      <parameter type-id='88288707'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_bot_strike' mangled-name='cb_bot_strike' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_strike'>
      <parameter type-id='a1d8a89e'/>
      <return type-id='880afacc'/>
    </function-decl>
    <function-decl name='cb_bot_signal' mangled-name='cb_bot_signal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bot_signal'>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bots_command' mangled-name='cb_bots_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_command'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='b47c4481'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_release' mangled-name='cb_bots_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_release'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='2c4fb075'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_create' mangled-name='cb_bots_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='37f0092e'/>
      <parameter type-id='f5ba423f'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_destroy' mangled-name='cb_bots_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_destroy'>
      <parameter type-id='aac2d80f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_bots_add' mangled-name='cb_bots_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_add'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='6d9a468f'/>
      <parameter type-id='0fc46a64'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_remove' mangled-name='cb_bots_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_remove'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='bd5ebde5'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_tick' mangled-name='cb_bots_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_tick'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_begin' mangled-name='cb_bots_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_begin'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='90421557'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_update' mangled-name='cb_bots_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_update'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_end' mangled-name='cb_bots_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_end'>
      <parameter type-id='aac2d80f'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_poll' mangled-name='cb_bots_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_poll'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_bots_next' mangled-name='cb_bots_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_next'>
      <parameter type-id='e2e99f32'/>
      <parameter type-id='2c4fb075'/>
      <return type-id='2c4fb075'/>
    </function-decl>
    <function-decl name='cb_bots_get_info' mangled-name='cb_bots_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_get_info'>
      <parameter type-id='e2e99f32'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='6b12779f'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_place' mangled-name='cb_bots_place' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_place'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='48801310'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_bots_report_animation' mangled-name='cb_bots_report_animation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_bots_report_animation'>
      <parameter type-id='aac2d80f'/>
      <parameter type-id='2c4fb075'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='f0661deb'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_whip_create' mangled-name='cb_whip_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_whip_create'>
      <parameter type-id='8f2fd0e2'/>
      <parameter type-id='74591c03'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_whip_destroy' mangled-name='cb_whip_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_whip_destroy'>
      <parameter type-id='ce38c1fb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_whip_blend' mangled-name='cb_whip_blend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_whip_blend'>
      <parameter type-id='ce38c1fb'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_whip_reset' mangled-name='cb_whip_reset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_whip_reset'>
      <parameter type-id='ce38c1fb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_whip_update' mangled-name='cb_whip_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_whip_update'>
      <parameter type-id='ce38c1fb'/>
      <parameter type-id='9450e333'/>
      <parameter type-id='91dd1ff2'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_chain_align' mangled-name='cb_chain_align' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_chain_align'>
      <parameter type-id='12d87ee9'/>
      <parameter type-id='91dd1ff2'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_blanket_create' mangled-name='cb_blanket_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_blanket_create'>
      <parameter type-id='fb85a49d'/>
      <parameter type-id='6df3b3dc'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_blanket_destroy' mangled-name='cb_blanket_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_blanket_destroy'>
      <parameter type-id='7464561e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_blanket_throw' mangled-name='cb_blanket_throw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_blanket_throw'>
      <parameter type-id='7464561e'/>
      <parameter type-id='535da7b3'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_blanket_update' mangled-name='cb_blanket_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_blanket_update'>
      <parameter type-id='7464561e'/>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='7fb3834c'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_collision_cast_ray' mangled-name='cb_collision_cast_ray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_collision_cast_ray'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='3c2fed25'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_collision_cast_sphere' mangled-name='cb_collision_cast_sphere' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_collision_cast_sphere'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='3c2fed25'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_collision_cast_box' mangled-name='cb_collision_cast_box' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_collision_cast_box'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a6370261'/>
      <parameter type-id='3c2fed25'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_collision_test_sight' mangled-name='cb_collision_test_sight' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_collision_test_sight'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_version' mangled-name='cb_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_status_name' mangled-name='cb_status_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_status_name'>
      <parameter type-id='70540b38'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_critters_create' mangled-name='cb_critters_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='d2db4d3c'/>
      <parameter type-id='057f37f9'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_critters_destroy' mangled-name='cb_critters_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_destroy'>
      <parameter type-id='c7a107e9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_critters_startle' mangled-name='cb_critters_startle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_startle'>
      <parameter type-id='c7a107e9'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_critters_tick' mangled-name='cb_critters_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_tick'>
      <parameter type-id='c7a107e9'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_critters_poll' mangled-name='cb_critters_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_poll'>
      <parameter type-id='c7a107e9'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_critters_list' mangled-name='cb_critters_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_critters_list'>
      <parameter type-id='0616a770'/>
      <parameter type-id='78c01427'/>
      <return type-id='95709805'/>
    </function-decl>
    <function-decl name='cb_crowd_create' mangled-name='cb_crowd_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='2759ff2b'/>
      <parameter type-id='1c600d0a'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_destroy' mangled-name='cb_crowd_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_destroy'>
      <parameter type-id='b5b68d24'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_crowd_add' mangled-name='cb_crowd_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_add'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3bf526ff'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_remove' mangled-name='cb_crowd_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_remove'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_steer' mangled-name='cb_crowd_steer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_steer'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='f6a68da6'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_follow' mangled-name='cb_crowd_follow' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_follow'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='38f97a77'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_set_clamped' mangled-name='cb_crowd_set_clamped' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_set_clamped'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_begin' mangled-name='cb_crowd_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_begin'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='bd5ebde5'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_move' mangled-name='cb_crowd_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_move'>
      <parameter type-id='b5b68d24'/>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_crowd_get_info' mangled-name='cb_crowd_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_crowd_get_info'>
      <parameter type-id='dfc89cb3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='14f7d295'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_cutout_add' mangled-name='cb_cutout_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_cutout_add'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='73fcfef4'/>
      <parameter type-id='5df3ffc3'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_cutout_move' mangled-name='cb_cutout_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_cutout_move'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='f580433a'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_cutout_remove' mangled-name='cb_cutout_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_cutout_remove'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='f580433a'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_create' mangled-name='cb_director_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_create'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='60efbb50'/>
      <parameter type-id='db144cb9'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_destroy' mangled-name='cb_director_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_destroy'>
      <parameter type-id='17679829'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_director_tick' mangled-name='cb_director_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_tick'>
      <parameter type-id='17679829'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_poll' mangled-name='cb_director_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_poll'>
      <parameter type-id='17679829'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_director_get_incident' mangled-name='cb_director_get_incident' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_get_incident'>
      <parameter type-id='23ab9f44'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3c4b2ecf'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_director_force' mangled-name='cb_director_force' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_force'>
      <parameter type-id='17679829'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_end' mangled-name='cb_director_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_end'>
      <parameter type-id='17679829'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_forbid' mangled-name='cb_director_forbid' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_forbid'>
      <parameter type-id='17679829'/>
      <parameter type-id='2a50ec62'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_save' mangled-name='cb_director_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_save'>
      <parameter type-id='23ab9f44'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_director_restore' mangled-name='cb_director_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_director_restore'>
      <parameter type-id='17679829'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='90421557'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_follower_create' mangled-name='cb_follower_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_follower_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='85c2ecfa'/>
      <parameter type-id='9270a2bf'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_follower_destroy' mangled-name='cb_follower_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_follower_destroy'>
      <parameter type-id='4cd1458f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_follower_set_goal' mangled-name='cb_follower_set_goal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_follower_set_goal'>
      <parameter type-id='4cd1458f'/>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_follower_update' mangled-name='cb_follower_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_follower_update'>
      <parameter type-id='4cd1458f'/>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='86ed7458'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_hibernates_create' mangled-name='cb_hibernates_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='ddf1d1ad'/>
      <parameter type-id='2f9e3c3a'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_hibernates_destroy' mangled-name='cb_hibernates_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_destroy'>
      <parameter type-id='9225df34'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_hibernates_update' mangled-name='cb_hibernates_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_update'>
      <parameter type-id='9225df34'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_hibernates_get_event' mangled-name='cb_hibernates_get_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_get_event'>
      <parameter type-id='901d13ad'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='c0eee1f4'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_hibernates_cover' mangled-name='cb_hibernates_cover' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_cover'>
      <parameter type-id='901d13ad'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_hibernates_cull' mangled-name='cb_hibernates_cull' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_hibernates_cull'>
      <parameter type-id='901d13ad'/>
      <parameter type-id='44158e42'/>
      <parameter type-id='8ff9af34'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_impostor_next_block' mangled-name='cb_impostor_next_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_impostor_next_block'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8e85a234'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_impostor_get_info' mangled-name='cb_impostor_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_impostor_get_info'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='699e82a9'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ca326d8a'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_impostor_decode_mesh' mangled-name='cb_impostor_decode_mesh' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_impostor_decode_mesh'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='699e82a9'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='69a57b2b'/>
      <parameter type-id='8a121f49'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_impostor_get_atlas' mangled-name='cb_impostor_get_atlas' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_impostor_get_atlas'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='699e82a9'/>
      <parameter type-id='23698ced'/>
      <parameter type-id='b644e2c0'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_impostor_uv' mangled-name='cb_impostor_uv' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_impostor_uv'>
      <parameter type-id='474b8517'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_light_get_sky' mangled-name='cb_light_get_sky' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_light_get_sky'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='4bac921c'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_light_sample' mangled-name='cb_light_sample' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_light_sample'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='a68f3a15'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_light_sample_many' mangled-name='cb_light_sample_many' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_light_sample_many'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a68f3a15'/>
      <parameter type-id='e81189f7'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_light_cube_shade' mangled-name='cb_light_cube_shade' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_light_cube_shade'>
      <parameter type-id='f1cbfed8'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_markup_find' mangled-name='cb_markup_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_markup_find'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='1b127e80'/>
      <parameter type-id='1a1c4e96'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_markup_find_nearest' mangled-name='cb_markup_find_nearest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_markup_find_nearest'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='1b127e80'/>
      <parameter type-id='1a1c4e96'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_markup_find_best' mangled-name='cb_markup_find_best' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_markup_find_best'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='1b127e80'/>
      <parameter type-id='d8abb253'/>
      <parameter type-id='1a1c4e96'/>
      <parameter type-id='d8e6b335'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_mark_kind_name' mangled-name='cb_mark_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_mark_kind_name'>
      <parameter type-id='c07d317a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_pin_find' mangled-name='cb_pin_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pin_find'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='e7ef10b5'/>
      <parameter type-id='199fd002'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_query_create' mangled-name='cb_nav_query_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_query_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='67c3f27e'/>
      <parameter type-id='68330e45'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_query_destroy' mangled-name='cb_nav_query_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_query_destroy'>
      <parameter type-id='a1bff7ed'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_nav_set_area_cost' mangled-name='cb_nav_set_area_cost' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_set_area_cost'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_set_link_cost' mangled-name='cb_nav_set_link_cost' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_set_link_cost'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_nearest' mangled-name='cb_nav_find_nearest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_nearest'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_path' mangled-name='cb_nav_find_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_path'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='5030df46'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_cast_ray' mangled-name='cb_nav_cast_ray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_cast_ray'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='560705ee'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_random_point' mangled-name='cb_nav_find_random_point' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_random_point'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_create' mangled-name='cb_pedestrians_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='94a7d9ba'/>
      <parameter type-id='d6556295'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_destroy' mangled-name='cb_pedestrians_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_destroy'>
      <parameter type-id='5fae441d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_pedestrians_tick' mangled-name='cb_pedestrians_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_tick'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_begin' mangled-name='cb_pedestrians_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_begin'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='90421557'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_move' mangled-name='cb_pedestrians_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_move'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_end' mangled-name='cb_pedestrians_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_end'>
      <parameter type-id='5fae441d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_poll' mangled-name='cb_pedestrians_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_poll'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_pedestrians_get_arrays' mangled-name='cb_pedestrians_get_arrays' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_get_arrays'>
      <parameter type-id='5eaf1b2e'/>
      <parameter type-id='12101a33'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_restart' mangled-name='cb_pedestrians_restart' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_restart'>
      <parameter type-id='5fae441d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_pedestrians_add_danger' mangled-name='cb_pedestrians_add_danger' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_add_danger'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_offer' mangled-name='cb_pedestrians_offer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_offer'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='d757aac6'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_withdraw' mangled-name='cb_pedestrians_withdraw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_withdraw'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_pedestrians_promote' mangled-name='cb_pedestrians_promote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_promote'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='01b9f86f'/>
      <parameter type-id='5414474a'/>
      <parameter type-id='bd5ebde5'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_place' mangled-name='cb_pedestrians_place' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_place'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='efde7ee9'/>
      <parameter type-id='48801310'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_pedestrians_demote' mangled-name='cb_pedestrians_demote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_pedestrians_demote'>
      <parameter type-id='5fae441d'/>
      <parameter type-id='efde7ee9'/>
      <parameter type-id='48801310'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_add' mangled-name='cb_platform_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_add'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='535da7b3'/>
      <parameter type-id='92de7f68'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_remove' mangled-name='cb_platform_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_remove'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='ad22f323'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_set_pose' mangled-name='cb_platform_set_pose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_set_pose'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='ad22f323'/>
      <parameter type-id='535da7b3'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_set_dock' mangled-name='cb_platform_set_dock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_set_dock'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='ad22f323'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_to_world' mangled-name='cb_platform_to_world' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_to_world'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='ad22f323'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_platform_to_local' mangled-name='cb_platform_to_local' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_platform_to_local'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='ad22f323'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_platform' mangled-name='cb_nav_find_platform' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_platform'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='92de7f68'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_dock' mangled-name='cb_nav_find_dock' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_dock'>
      <parameter type-id='a7192522'/>
      <parameter type-id='ad22f323'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='924d4890'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_create' mangled-name='cb_probe_cache_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='bb09174d'/>
      <parameter type-id='311b0adc'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_destroy' mangled-name='cb_probe_cache_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_destroy'>
      <parameter type-id='1452031e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_probe_cache_update' mangled-name='cb_probe_cache_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_update'>
      <parameter type-id='1452031e'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_next_step' mangled-name='cb_probe_cache_next_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_next_step'>
      <parameter type-id='1452031e'/>
      <parameter type-id='b1db49be'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_invalidate' mangled-name='cb_probe_cache_invalidate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_invalidate'>
      <parameter type-id='1452031e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_blend' mangled-name='cb_probe_cache_blend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_blend'>
      <parameter type-id='b45f3e0d'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='8cdd6729'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_probe_cache_get_slot' mangled-name='cb_probe_cache_get_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_probe_cache_get_slot'>
      <parameter type-id='b45f3e0d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a4f85690'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_region_set_open' mangled-name='cb_region_set_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_region_set_open'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_region_set_cost' mangled-name='cb_region_set_cost' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_region_set_cost'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_region_count' mangled-name='cb_region_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_region_count'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='cb_region_get_info' mangled-name='cb_region_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_region_get_info'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='620a870c'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_reload' mangled-name='cb_world_reload' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_reload'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_reload_count' mangled-name='cb_world_reload_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_reload_count'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='cb_nav_can_reach' mangled-name='cb_nav_can_reach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_can_reach'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_find_route' mangled-name='cb_nav_find_route' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_find_route'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='9e61c59a'/>
      <parameter type-id='5030df46'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_begin_path' mangled-name='cb_nav_begin_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_begin_path'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_continue_path' mangled-name='cb_nav_continue_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_continue_path'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='5030df46'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_save' mangled-name='cb_world_save' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_save'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_restore' mangled-name='cb_world_restore' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_restore'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='90421557'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawns_find' mangled-name='cb_spawns_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawns_find'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='f7d52506'/>
      <parameter type-id='90421557'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawns_find_name' mangled-name='cb_spawns_find_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawns_find_name'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='90421557'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawns_count' mangled-name='cb_spawns_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawns_count'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='cb_spawn_get_info' mangled-name='cb_spawn_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawn_get_info'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='25df4da5'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawn_get_slot' mangled-name='cb_spawn_get_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawn_get_slot'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='5d1af839'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawn_get_cutout' mangled-name='cb_spawn_get_cutout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawn_get_cutout'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='17dcb665'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_spawn_tag' mangled-name='cb_spawn_tag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawn_tag'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_spawn_district' mangled-name='cb_spawn_district' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_spawn_district'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_streamer_create' mangled-name='cb_streamer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_create'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='41236dc1'/>
      <parameter type-id='eb09de02'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_destroy' mangled-name='cb_streamer_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_destroy'>
      <parameter type-id='a129f31c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_streamer_set_viewer' mangled-name='cb_streamer_set_viewer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_set_viewer'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_remove_viewer' mangled-name='cb_streamer_remove_viewer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_remove_viewer'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_update' mangled-name='cb_streamer_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_update'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_check_place' mangled-name='cb_streamer_check_place' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_check_place'>
      <parameter type-id='9b1e0031'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_check_zone' mangled-name='cb_streamer_check_zone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_check_zone'>
      <parameter type-id='9b1e0031'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_request' mangled-name='cb_streamer_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_request'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_release' mangled-name='cb_streamer_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_release'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_enter_interior' mangled-name='cb_streamer_enter_interior' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_enter_interior'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_leave_interior' mangled-name='cb_streamer_leave_interior' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_leave_interior'>
      <parameter type-id='a129f31c'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_set_state' mangled-name='cb_streamer_set_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_set_state'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_streamer_poll' mangled-name='cb_streamer_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_poll'>
      <parameter type-id='a129f31c'/>
      <parameter type-id='3891d998'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_streamer_get_stats' mangled-name='cb_streamer_get_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_streamer_get_stats'>
      <parameter type-id='9b1e0031'/>
      <parameter type-id='0e64230c'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_create' mangled-name='cb_swarm_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='1ae42ed4'/>
      <parameter type-id='a58cef17'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_destroy' mangled-name='cb_swarm_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_destroy'>
      <parameter type-id='20dadec7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_swarm_scan' mangled-name='cb_swarm_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_scan'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='41a15243'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_tick' mangled-name='cb_swarm_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_tick'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_poll' mangled-name='cb_swarm_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_poll'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_swarm_offer' mangled-name='cb_swarm_offer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_offer'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='8c2a0520'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_withdraw' mangled-name='cb_swarm_withdraw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_withdraw'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_set_fighting' mangled-name='cb_swarm_set_fighting' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_set_fighting'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='c894953d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_set_difficulty' mangled-name='cb_swarm_set_difficulty' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_set_difficulty'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_report_hit' mangled-name='cb_swarm_report_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_report_hit'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_cancel' mangled-name='cb_swarm_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_cancel'>
      <parameter type-id='20dadec7'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_get_info' mangled-name='cb_swarm_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_get_info'>
      <parameter type-id='15421c38'/>
      <parameter type-id='762e23aa'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_get_arm' mangled-name='cb_swarm_get_arm' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_get_arm'>
      <parameter type-id='15421c38'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='47735c1b'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_swarm_get_poses' mangled-name='cb_swarm_get_poses' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_swarm_get_poses'>
      <parameter type-id='15421c38'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='535da7b3'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='91dd1ff2'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_sync_advance' mangled-name='cb_sync_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_sync_advance'>
      <parameter type-id='af2d7982'/>
      <parameter type-id='91dd1ff2'/>
      <parameter type-id='7cfb9499'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_texture_get_mips' mangled-name='cb_texture_get_mips' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_texture_get_mips'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='5e852af9'/>
      <parameter type-id='b644e2c0'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_texture_find_zone' mangled-name='cb_texture_find_zone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_texture_find_zone'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='5e852af9'/>
      <parameter type-id='90421557'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_event_name' mangled-name='cb_event_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_event_name'>
      <parameter type-id='69a23f6d'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_traffic_create' mangled-name='cb_traffic_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='30464963'/>
      <parameter type-id='18c93242'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_traffic_destroy' mangled-name='cb_traffic_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_destroy'>
      <parameter type-id='bd62f5dc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_traffic_set_density' mangled-name='cb_traffic_set_density' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_set_density'>
      <parameter type-id='bd62f5dc'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_traffic_set_obstacles' mangled-name='cb_traffic_set_obstacles' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_set_obstacles'>
      <parameter type-id='bd62f5dc'/>
      <parameter type-id='775b257d'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_traffic_set_chase' mangled-name='cb_traffic_set_chase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_set_chase'>
      <parameter type-id='bd62f5dc'/>
      <parameter type-id='d6beeaed'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_traffic_tick' mangled-name='cb_traffic_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_tick'>
      <parameter type-id='bd62f5dc'/>
      <parameter type-id='6211e99b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_traffic_poll' mangled-name='cb_traffic_poll' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_poll'>
      <parameter type-id='bd62f5dc'/>
      <parameter type-id='77424107'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_traffic_get_car' mangled-name='cb_traffic_get_car' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_get_car'>
      <parameter type-id='6ebbdbfb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='361decb9'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_traffic_get_light' mangled-name='cb_traffic_get_light' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_traffic_get_light'>
      <parameter type-id='6ebbdbfb'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='5d83e398'/>
    </function-decl>
    <function-decl name='cb_transition_create' mangled-name='cb_transition_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='5999a57e'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_transition_destroy' mangled-name='cb_transition_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_destroy'>
      <parameter type-id='fec4ab60'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_transition_begin' mangled-name='cb_transition_begin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_begin'>
      <parameter type-id='fec4ab60'/>
      <parameter type-id='98232435'/>
      <parameter type-id='d55c2d05'/>
      <parameter type-id='48801310'/>
      <parameter type-id='38444749'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_transition_update' mangled-name='cb_transition_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_update'>
      <parameter type-id='fec4ab60'/>
      <parameter type-id='98232435'/>
      <parameter type-id='bd5ebde5'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='9c3af115'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_transition_interrupt' mangled-name='cb_transition_interrupt' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_interrupt'>
      <parameter type-id='fec4ab60'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_trip_query_create' mangled-name='cb_trip_query_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_query_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='0e72c6ac'/>
      <parameter type-id='9e51dccd'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_trip_query_destroy' mangled-name='cb_trip_query_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_query_destroy'>
      <parameter type-id='98232435'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_trip_query_ground' mangled-name='cb_trip_query_ground' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_query_ground'>
      <parameter type-id='98232435'/>
      <return type-id='a1bff7ed'/>
    </function-decl>
    <function-decl name='cb_trip_query_air' mangled-name='cb_trip_query_air' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_query_air'>
      <parameter type-id='98232435'/>
      <return type-id='64ca325a'/>
    </function-decl>
    <function-decl name='cb_trip_set_medium_cost' mangled-name='cb_trip_set_medium_cost' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_set_medium_cost'>
      <parameter type-id='98232435'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_trip_set_transition_cost' mangled-name='cb_trip_set_transition_cost' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_set_transition_cost'>
      <parameter type-id='98232435'/>
      <parameter type-id='6165c418'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_trip_set_root_motion' mangled-name='cb_trip_set_root_motion' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_set_root_motion'>
      <parameter type-id='98232435'/>
      <parameter type-id='6165c418'/>
      <parameter type-id='c17c8ea5'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_trip_find_path' mangled-name='cb_trip_find_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_trip_find_path'>
      <parameter type-id='98232435'/>
      <parameter type-id='6d234b93'/>
      <parameter type-id='c4dadd68'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_medium_name' mangled-name='cb_medium_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_medium_name'>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_transition_name' mangled-name='cb_transition_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_transition_name'>
      <parameter type-id='6165c418'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_vertex_player_create' mangled-name='cb_vertex_player_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_create'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='fcae773e'/>
      <parameter type-id='038d4bb5'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_vertex_player_destroy' mangled-name='cb_vertex_player_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_destroy'>
      <parameter type-id='49f4eabd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_vertex_player_get_info' mangled-name='cb_vertex_player_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_get_info'>
      <parameter type-id='4dd907e2'/>
      <parameter type-id='04fc8b4c'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_vertex_player_get_part' mangled-name='cb_vertex_player_get_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_get_part'>
      <parameter type-id='4dd907e2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ef9dc0dd'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_vertex_player_joint_name' mangled-name='cb_vertex_player_joint_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_joint_name'>
      <parameter type-id='4dd907e2'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_vertex_player_sample' mangled-name='cb_vertex_player_sample' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_vertex_player_sample'>
      <parameter type-id='49f4eabd'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='063a0bf8'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_warp_advance' mangled-name='cb_warp_advance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_warp_advance'>
      <parameter type-id='c11fa3f6'/>
      <parameter type-id='5be72757'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_nav_explain' mangled-name='cb_nav_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_nav_explain'>
      <parameter type-id='a1bff7ed'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='c78b0c43'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_open' mangled-name='cb_world_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_open'>
      <parameter type-id='2527730c'/>
      <parameter type-id='2d14a36b'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_close' mangled-name='cb_world_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_close'>
      <parameter type-id='831b5de3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='cb_world_zone_count' mangled-name='cb_world_zone_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_zone_count'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='cb_world_get_zone_info' mangled-name='cb_world_get_zone_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_get_zone_info'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3932add2'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_load_zone' mangled-name='cb_world_load_zone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_load_zone'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_load_near' mangled-name='cb_world_load_near' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_load_near'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_unload_zone' mangled-name='cb_world_unload_zone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_unload_zone'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_set_state' mangled-name='cb_world_set_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_set_state'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_state_count' mangled-name='cb_world_state_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_state_count'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='cb_world_get_state_info' mangled-name='cb_world_get_state_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_get_state_info'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ea2422d7'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_state_value' mangled-name='cb_world_state_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_state_value'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='cb_world_update' mangled-name='cb_world_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_update'>
      <parameter type-id='831b5de3'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_find_zone' mangled-name='cb_world_find_zone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_find_zone'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='90421557'/>
      <parameter type-id='1812dbf9'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_get_change' mangled-name='cb_world_get_change' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_get_change'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='362bb8e2'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='cb_world_zone_bytes' mangled-name='cb_world_zone_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_zone_bytes'>
      <parameter type-id='2f9d55a0'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='cb_world_find_file' mangled-name='cb_world_find_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_find_file'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='78c01427'/>
      <return type-id='70540b38'/>
    </function-decl>
    <function-decl name='cb_world_file_name' mangled-name='cb_world_file_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='cb_world_file_name'>
      <parameter type-id='2f9d55a0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='type_cb_air_query_def' mangled-name='type_cb_air_query_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_query_def'>
      <parameter type-id='de893686'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_info' mangled-name='type_cb_air_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_info'>
      <parameter type-id='64a0db92'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_hit' mangled-name='type_cb_air_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_hit'>
      <parameter type-id='cc8eccbd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_curve' mangled-name='type_cb_curve' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_curve'>
      <parameter type-id='88af1ba2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_curve_fit' mangled-name='type_cb_curve_fit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_curve_fit'>
      <parameter type-id='30dd65e6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_smooth_def' mangled-name='type_cb_air_smooth_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_smooth_def'>
      <parameter type-id='00820288'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_smooth_result' mangled-name='type_cb_air_smooth_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_smooth_result'>
      <parameter type-id='f5ddf8e0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_mode' mangled-name='type_cb_air_mode' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_mode'>
      <parameter type-id='633b6c0b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_mover_def' mangled-name='type_cb_air_mover_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_mover_def'>
      <parameter type-id='616bde45'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_mover_info' mangled-name='type_cb_air_mover_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_mover_info'>
      <parameter type-id='806e3694'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_path' mangled-name='type_cb_air_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_path'>
      <parameter type-id='74a03f07'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_box' mangled-name='type_cb_air_box' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_box'>
      <parameter type-id='472ce3e9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_air_rebuild_def' mangled-name='type_cb_air_rebuild_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_air_rebuild_def'>
      <parameter type-id='af5fee9f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_art_vertex' mangled-name='type_cb_art_vertex' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_art_vertex'>
      <parameter type-id='dc9efe19'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_art_instance' mangled-name='type_cb_art_instance' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_art_instance'>
      <parameter type-id='257727ca'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_art_batch' mangled-name='type_cb_art_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_art_batch'>
      <parameter type-id='fe59d9b9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_art_part' mangled-name='type_cb_art_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_art_part'>
      <parameter type-id='26cc8880'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_body' mangled-name='type_cb_body' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_body'>
      <parameter type-id='bd5ebde5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_player' mangled-name='type_cb_bot_player' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_player'>
      <parameter type-id='75994050'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_player_action' mangled-name='type_cb_player_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_player_action'>
      <parameter type-id='a785748f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_hit' mangled-name='type_cb_bot_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_hit'>
      <parameter type-id='3a5061d2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_awareness' mangled-name='type_cb_awareness' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_awareness'>
      <parameter type-id='34388744'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_awareness' mangled-name='type_cb_bot_awareness' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_awareness'>
      <parameter type-id='ee2f62da'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_drawer' mangled-name='type_cb_bot_drawer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_drawer'>
      <parameter type-id='63f13188'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_outcome' mangled-name='type_cb_bot_outcome' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_outcome'>
      <parameter type-id='6b4f5e29'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_state_def' mangled-name='type_cb_bot_state_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_state_def'>
      <parameter type-id='4d13b5ce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_sighting' mangled-name='type_cb_bot_sighting' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_sighting'>
      <parameter type-id='2bf6722e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_command_kind' mangled-name='type_cb_bot_command_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_command_kind'>
      <parameter type-id='844a78bb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_command' mangled-name='type_cb_bot_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_command'>
      <parameter type-id='4b8e53e6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bots_def' mangled-name='type_cb_bots_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bots_def'>
      <parameter type-id='a16ff447'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_def' mangled-name='type_cb_bot_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_def'>
      <parameter type-id='59d78ba0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_bot_info' mangled-name='type_cb_bot_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_bot_info'>
      <parameter type-id='6b12779f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_animation_event' mangled-name='type_cb_animation_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_animation_event'>
      <parameter type-id='2a818ef0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_whip_def' mangled-name='type_cb_whip_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_whip_def'>
      <parameter type-id='cc2b8f63'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_whip_input' mangled-name='type_cb_whip_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_whip_input'>
      <parameter type-id='5f9787e6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_chain_alignment' mangled-name='type_cb_chain_alignment' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_chain_alignment'>
      <parameter type-id='9dcdf942'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_blanket_def' mangled-name='type_cb_blanket_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_blanket_def'>
      <parameter type-id='de803aca'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_blanket_state' mangled-name='type_cb_blanket_state' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_blanket_state'>
      <parameter type-id='7fb3834c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_collision_hit' mangled-name='type_cb_collision_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_collision_hit'>
      <parameter type-id='3c2fed25'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_status' mangled-name='type_cb_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_status'>
      <parameter type-id='e81189f7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_error' mangled-name='type_cb_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_error'>
      <parameter type-id='1812dbf9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_vec3' mangled-name='type_cb_vec3' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_vec3'>
      <parameter type-id='924d4890'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_allocator' mangled-name='type_cb_allocator' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_allocator'>
      <parameter type-id='ac486970'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_critter_kind' mangled-name='type_cb_critter_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_critter_kind'>
      <parameter type-id='583c5493'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_critter_action' mangled-name='type_cb_critter_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_critter_action'>
      <parameter type-id='fa5e6597'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_critter' mangled-name='type_cb_critter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_critter'>
      <parameter type-id='0a96372e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_critters_def' mangled-name='type_cb_critters_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_critters_def'>
      <parameter type-id='f2ecc369'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_crowd_def' mangled-name='type_cb_crowd_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_crowd_def'>
      <parameter type-id='5e396b70'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_ground_mover_def' mangled-name='type_cb_ground_mover_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_ground_mover_def'>
      <parameter type-id='f3a7bb6a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_ground_intent_kind' mangled-name='type_cb_ground_intent_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_ground_intent_kind'>
      <parameter type-id='0e30505a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_ground_intent' mangled-name='type_cb_ground_intent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_ground_intent'>
      <parameter type-id='30b23ef9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_ground_mover_info' mangled-name='type_cb_ground_mover_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_ground_mover_info'>
      <parameter type-id='14f7d295'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_cutout_shape' mangled-name='type_cb_cutout_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_cutout_shape'>
      <parameter type-id='40081bcb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_cutout_def' mangled-name='type_cb_cutout_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_cutout_def'>
      <parameter type-id='17dcb665'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_director_pace' mangled-name='type_cb_director_pace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_director_pace'>
      <parameter type-id='523dcb8d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_director_def' mangled-name='type_cb_director_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_director_def'>
      <parameter type-id='f26f87a9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_ending' mangled-name='type_cb_ending' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_ending'>
      <parameter type-id='8170a2bc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_incident' mangled-name='type_cb_incident' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_incident'>
      <parameter type-id='3c4b2ecf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_spawn_subject' mangled-name='type_cb_spawn_subject' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_spawn_subject'>
      <parameter type-id='19c46277'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_follower_def' mangled-name='type_cb_follower_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_follower_def'>
      <parameter type-id='c357b9c7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_follower_step' mangled-name='type_cb_follower_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_follower_step'>
      <parameter type-id='86ed7458'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernates_def' mangled-name='type_cb_hibernates_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernates_def'>
      <parameter type-id='cf7ba4a0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernate_change' mangled-name='type_cb_hibernate_change' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernate_change'>
      <parameter type-id='9143e4cc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernate_event' mangled-name='type_cb_hibernate_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernate_event'>
      <parameter type-id='c0eee1f4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernate_view' mangled-name='type_cb_hibernate_view' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernate_view'>
      <parameter type-id='2bee763b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernate_draw' mangled-name='type_cb_hibernate_draw' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernate_draw'>
      <parameter type-id='4df68d2a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_hibernate_list' mangled-name='type_cb_hibernate_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_hibernate_list'>
      <parameter type-id='8ff9af34'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_impostor_layer' mangled-name='type_cb_impostor_layer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_impostor_layer'>
      <parameter type-id='171fe1b0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_impostor_block' mangled-name='type_cb_impostor_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_impostor_block'>
      <parameter type-id='8e85a234'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_impostor_side' mangled-name='type_cb_impostor_side' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_impostor_side'>
      <parameter type-id='c0cebb20'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_impostor' mangled-name='type_cb_impostor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_impostor'>
      <parameter type-id='ca326d8a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_impostor_vertex' mangled-name='type_cb_impostor_vertex' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_impostor_vertex'>
      <parameter type-id='69a57b2b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_light_cube' mangled-name='type_cb_light_cube' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_light_cube'>
      <parameter type-id='a68f3a15'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_sky' mangled-name='type_cb_sky' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_sky'>
      <parameter type-id='4bac921c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_mark_kind' mangled-name='type_cb_mark_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_mark_kind'>
      <parameter type-id='b38d5deb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_mark' mangled-name='type_cb_mark' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_mark'>
      <parameter type-id='1a1c4e96'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_mark_filter' mangled-name='type_cb_mark_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_mark_filter'>
      <parameter type-id='b9d64887'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_mark_cone' mangled-name='type_cb_mark_cone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_mark_cone'>
      <parameter type-id='6dbdb7e0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pin_def' mangled-name='type_cb_pin_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pin_def'>
      <parameter type-id='d615ae1e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pin' mangled-name='type_cb_pin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pin'>
      <parameter type-id='199fd002'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_query_def' mangled-name='type_cb_nav_query_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_query_def'>
      <parameter type-id='92013aed'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_path_link' mangled-name='type_cb_nav_path_link' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_path_link'>
      <parameter type-id='321efec9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_path' mangled-name='type_cb_nav_path' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_path'>
      <parameter type-id='5030df46'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_hit' mangled-name='type_cb_nav_hit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_hit'>
      <parameter type-id='560705ee'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pedestrians_def' mangled-name='type_cb_pedestrians_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pedestrians_def'>
      <parameter type-id='8dba077d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pedestrian_level' mangled-name='type_cb_pedestrian_level' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pedestrian_level'>
      <parameter type-id='28a2a2e9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pedestrian_action' mangled-name='type_cb_pedestrian_action' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pedestrian_action'>
      <parameter type-id='238f336b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pedestrian_arrays' mangled-name='type_cb_pedestrian_arrays' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pedestrian_arrays'>
      <parameter type-id='12101a33'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pedestrian_slot' mangled-name='type_cb_pedestrian_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pedestrian_slot'>
      <parameter type-id='17712acd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_promotion' mangled-name='type_cb_promotion' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_promotion'>
      <parameter type-id='e84b2148'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_pose' mangled-name='type_cb_pose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_pose'>
      <parameter type-id='91dd1ff2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_probe_cache_def' mangled-name='type_cb_probe_cache_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_probe_cache_def'>
      <parameter type-id='b6dbb7ca'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_probe_step' mangled-name='type_cb_probe_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_probe_step'>
      <parameter type-id='b1db49be'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_probe_info' mangled-name='type_cb_probe_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_probe_info'>
      <parameter type-id='a4f85690'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_probe_blend' mangled-name='type_cb_probe_blend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_probe_blend'>
      <parameter type-id='8cdd6729'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_region_info' mangled-name='type_cb_region_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_region_info'>
      <parameter type-id='620a870c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_route' mangled-name='type_cb_nav_route' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_route'>
      <parameter type-id='9e61c59a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_spawn_filter' mangled-name='type_cb_spawn_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_spawn_filter'>
      <parameter type-id='26d04dbf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_spawn_info' mangled-name='type_cb_spawn_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_spawn_info'>
      <parameter type-id='25df4da5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_spawn_slot' mangled-name='type_cb_spawn_slot' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_spawn_slot'>
      <parameter type-id='5d1af839'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_streamer_def' mangled-name='type_cb_streamer_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_streamer_def'>
      <parameter type-id='573586b8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_stream_event_kind' mangled-name='type_cb_stream_event_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_stream_event_kind'>
      <parameter type-id='cb965c65'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_stream_event' mangled-name='type_cb_stream_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_stream_event'>
      <parameter type-id='3891d998'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_streamer_stats' mangled-name='type_cb_streamer_stats' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_streamer_stats'>
      <parameter type-id='0e64230c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_swarm_def' mangled-name='type_cb_swarm_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_swarm_def'>
      <parameter type-id='0f79844f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_swarm_target' mangled-name='type_cb_swarm_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_swarm_target'>
      <parameter type-id='aeaad111'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_swarm_info' mangled-name='type_cb_swarm_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_swarm_info'>
      <parameter type-id='762e23aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_swarm_arm_info' mangled-name='type_cb_swarm_arm_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_swarm_arm_info'>
      <parameter type-id='47735c1b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_rotation_anchor' mangled-name='type_cb_rotation_anchor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_rotation_anchor'>
      <parameter type-id='e6de2089'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_translation_anchor' mangled-name='type_cb_translation_anchor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_translation_anchor'>
      <parameter type-id='d55b240e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_sync_step' mangled-name='type_cb_sync_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_sync_step'>
      <parameter type-id='1dc38ffd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_sync_guest' mangled-name='type_cb_sync_guest' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_sync_guest'>
      <parameter type-id='7cfb9499'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_texture_alpha' mangled-name='type_cb_texture_alpha' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_texture_alpha'>
      <parameter type-id='65de474f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_texture' mangled-name='type_cb_texture' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_texture'>
      <parameter type-id='b70da512'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_texture_format' mangled-name='type_cb_texture_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_texture_format'>
      <parameter type-id='9ecd00c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_texture_mip' mangled-name='type_cb_texture_mip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_texture_mip'>
      <parameter type-id='ddf0bd55'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_texture_mips' mangled-name='type_cb_texture_mips' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_texture_mips'>
      <parameter type-id='b644e2c0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_tick' mangled-name='type_cb_tick' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_tick'>
      <parameter type-id='346e26a2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_event_kind' mangled-name='type_cb_event_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_event_kind'>
      <parameter type-id='e091c900'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_event' mangled-name='type_cb_event' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_event'>
      <parameter type-id='77424107'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_traffic_def' mangled-name='type_cb_traffic_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_traffic_def'>
      <parameter type-id='674cbf78'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_car_hold' mangled-name='type_cb_car_hold' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_car_hold'>
      <parameter type-id='1c9aa403'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_car' mangled-name='type_cb_car' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_car'>
      <parameter type-id='361decb9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_traffic_obstacle' mangled-name='type_cb_traffic_obstacle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_traffic_obstacle'>
      <parameter type-id='3a9a3278'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_traffic_light' mangled-name='type_cb_traffic_light' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_traffic_light'>
      <parameter type-id='9fdab275'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_transition_refusal' mangled-name='type_cb_transition_refusal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_transition_refusal'>
      <parameter type-id='38444749'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_transition_def' mangled-name='type_cb_transition_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_transition_def'>
      <parameter type-id='03f997cc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_transition_step' mangled-name='type_cb_transition_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_transition_step'>
      <parameter type-id='9c3af115'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_transition_kind' mangled-name='type_cb_transition_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_transition_kind'>
      <parameter type-id='81fd4dfd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_root_key' mangled-name='type_cb_root_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_root_key'>
      <parameter type-id='fce15535'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_root_motion' mangled-name='type_cb_root_motion' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_root_motion'>
      <parameter type-id='a83d7b4a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_trip_query_def' mangled-name='type_cb_trip_query_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_trip_query_def'>
      <parameter type-id='cdb21205'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_trip_request' mangled-name='type_cb_trip_request' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_trip_request'>
      <parameter type-id='78c503c6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_trip_leg' mangled-name='type_cb_trip_leg' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_trip_leg'>
      <parameter type-id='3b5ad9a1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_trip' mangled-name='type_cb_trip' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_trip'>
      <parameter type-id='c4dadd68'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_vertex_player_def' mangled-name='type_cb_vertex_player_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_vertex_player_def'>
      <parameter type-id='fe92615d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_vertex_player_info' mangled-name='type_cb_vertex_player_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_vertex_player_info'>
      <parameter type-id='04fc8b4c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_vertex_part' mangled-name='type_cb_vertex_part' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_vertex_part'>
      <parameter type-id='ef9dc0dd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_vertex_frame' mangled-name='type_cb_vertex_frame' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_vertex_frame'>
      <parameter type-id='0d9f0b95'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_warp_def' mangled-name='type_cb_warp_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_warp_def'>
      <parameter type-id='1b813cff'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_warp' mangled-name='type_cb_warp' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_warp'>
      <parameter type-id='5be72757'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_cause_kind' mangled-name='type_cb_cause_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_cause_kind'>
      <parameter type-id='2554897b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_cause' mangled-name='type_cb_nav_cause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_cause'>
      <parameter type-id='7c9490b4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_nav_why' mangled-name='type_cb_nav_why' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_nav_why'>
      <parameter type-id='c78b0c43'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_file_system' mangled-name='type_cb_file_system' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_file_system'>
      <parameter type-id='33ffa61d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_zone_kind' mangled-name='type_cb_zone_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_zone_kind'>
      <parameter type-id='cab22888'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_world_def' mangled-name='type_cb_world_def' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_world_def'>
      <parameter type-id='cebc9b7b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_zone_info' mangled-name='type_cb_zone_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_zone_info'>
      <parameter type-id='3932add2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_state_info' mangled-name='type_cb_state_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_state_info'>
      <parameter type-id='ea2422d7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_change_kind' mangled-name='type_cb_change_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_change_kind'>
      <parameter type-id='de0a05ae'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='type_cb_world_change' mangled-name='type_cb_world_change' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='type_cb_world_change'>
      <parameter type-id='362bb8e2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='428715e7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='88288707'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='7fecc3a0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='fc14d947'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='8366dc5b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='6165c418'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='43885931'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='91dd1ff2'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='543fe309'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <return type-id='eb69ee45'/>
    </function-type>
    <function-type size-in-bits='64' id='fcc29f4f'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='a0eb0f08'/>
    </function-type>
    <function-type size-in-bits='64' id='e1f2b588'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='880afacc'/>
    </function-type>
    <function-type size-in-bits='64' id='dfc5336a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='3c2fed25'/>
      <return type-id='70540b38'/>
    </function-type>
    <function-type size-in-bits='64' id='aec47357'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='70540b38'/>
    </function-type>
    <function-type size-in-bits='64' id='9a7fa13b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='70540b38'/>
    </function-type>
    <function-type size-in-bits='64' id='d4a7dbd1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0f244482'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d43f86ed'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='a1d8a89e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a655606e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4edae469'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='40447f70'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7e1cead0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a3fc9c14'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eb69ee45'/>
      <parameter type-id='a0eb0f08'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
