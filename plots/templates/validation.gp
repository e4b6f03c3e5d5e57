# Predicted against measured. Marks shrink where they are many.
if (!is_text) { set grid xtics ytics linestyle 20 }
plot for [factor in '0.75 1.25'] (is_text ? NaN : factor * x) with lines linestyle 13, \
    (is_text ? NaN : x) with lines linestyle 18, \
    (is_text ? x : NaN) with points pointtype mark(18), \
    for [i = 1:series] $points using ($1 == i ? $2 : NaN):3 with points linestyle i \
        linewidth 0.4 * pt pointsize (count > 100 ? 1.2 : 2.1) * dot
