-- The view `suite`: each design point of a sweep, over all its launches. A mean that lacks a launch
-- cannot be compared with the others, so it is NULL. A launch that has no speedup at any point is in
-- no mean. columns.c fills in the varied knobs.
WITH sizes AS MATERIALIZED (
    SELECT sweep, points / count(*) AS designs, min(profile) AS first_profile
    FROM sweeps JOIN profiles USING (sweep) WHERE kind = 'sweep' GROUP BY sweep),
spaces AS MATERIALIZED (
    SELECT *, (SELECT count(DISTINCT (p.id - (s.series << 36)) % designs) FROM series s
               CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
               WHERE s.sweep = sizes.sweep AND s.role = 'points' AND launchable) AS live_designs
    FROM sizes),
own AS (
    SELECT sweep, profile, baseline_us, designs, live_designs, first_profile,
           (SELECT count(baseline_us / p.time_us) FROM series s
            CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
            WHERE s.profile = f.profile AND s.role = 'points') AS timed
    FROM profiles f JOIN spaces USING (sweep)),
members AS (
    SELECT f.*, s.gpu, p.*, (p.id - (s.series << 36)) % designs AS design,
           baseline_us / p.time_us AS gain, p.speedup_low AS low, p.speedup_high AS high
    FROM (SELECT *, sum(timed > 0) OVER (PARTITION BY sweep) AS counted FROM own) f
    JOIN series s USING (profile)
    CROSS JOIN points p ON p.id >= s.series << 36 AND p.id < (s.series + 1) << 36
    WHERE s.role = 'points')
SELECT sweep, design, iif(min(gpu) = max(gpu), min(gpu), NULL) AS gpu, {shared}
       iif(count(gain) = counted, exp(avg(ln(gain))), NULL) AS speedup,
       iif(count(low) = counted, exp(avg(ln(low))), NULL) AS speedup_low,
       iif(count(high) = counted, exp(avg(ln(high))), NULL) AS speedup_high,
       min(gain) AS worst_speedup, max(gain) AS best_speedup,
       exp(avg(ln(gain)) FILTER (WHERE timed = live_designs)) AS common_speedup,
       count(gain) AS launches,
       (SELECT group_concat(substr(kernel, 1, instr(kernel || '(', '(') - 1), ', ') FROM profiles f
        WHERE f.sweep = m.sweep AND NOT EXISTS (
            SELECT 1 FROM series s CROSS JOIN points p
            ON p.id = (s.series << 36) + m.design + m.designs * (f.profile - m.first_profile)
            WHERE s.profile = f.profile AND s.role = 'points' AND f.baseline_us / p.time_us)) AS missing
FROM members m
GROUP BY sweep, design
