# Published against modelled, for each variant of Warp-Consolidation. ARG1 is the folder of execution.csv.
set terminal svg size 960,900 font 'sans,12' background 'white' noenhanced
set output ARG1 . '/execution.svg'
set datafile separator comma columnheaders
set multiplot layout 2,2 title 'Warp-Consolidation on 29 kernels (shaded: the same direction)'
set logscale xy 2
low = 1. / 16
high = 32
set xrange [low:high]
set yrange [low:high]
ticks = "('1/16' 0.0625, '1/4' 0.25, 1, 4, 16)"
set xtics @ticks
set ytics @ticks
set xlabel 'Published speedup'
set ylabel 'Modelled speedup'
set key top left reverse Left samplen 1
set object 1 rectangle from low, low to 1, 1 behind fillcolor '#EEEEEE' fillstyle solid noborder
set object 2 rectangle from 1, 1 to high, high behind fillcolor '#EEEEEE' fillstyle solid noborder
set arrow from low, low to high, high nohead dashtype 2 linecolor '#888888'

gpus = 'k80 m40 p100 v100'
do for [variant in 'aggregate shuffle delegate throttle'] {
    set title 'execution=' . variant
    on(gpu) = strcol('variant') eq variant && strcol('gpu') eq gpu ? column('modelled') : NaN
    plot for [i = 1:4] ARG1 . '/execution.csv' using 'published':(on(word(gpus, i))) \
        with points pointtype 2 * i + 3 pointsize 0.6 linecolor rgb word('#0072B2 #009E73 #E69F00 #D55E00', i) title word(gpus, i)
}
unset multiplot
