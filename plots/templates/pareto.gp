# The front, as steps, among all the points.
plot $cloud with points linestyle 16 pointsize (|$cloud| > 300 ? 0.8 : 1.5) * dot, \
    $front with steps linestyle 1, \
    $front with points linestyle 1 pointsize (|$front| > 20 ? 1.1 : 2.1) * dot, \
    $baseline with points linestyle 12
