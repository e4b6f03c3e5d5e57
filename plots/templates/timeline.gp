# Lanes over time. Each box has a border of its own colour, or viewers would show seams between them.
if (!is_text) { set grid xtics linestyle 20 }
plot $boxes using (hatched($1)):3:1:2:3:4 with boxxyerror \
        fillcolor rgb hatching fillstyle pattern 4 noborder, \
    $boxes using (painted($1)):3:1:2:3:4:5 with boxxyerror \
        linecolor palette linewidth 0.2 * pt fillstyle solid 1, \
    keyentry
