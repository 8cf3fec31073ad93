# The peer's side of averaged.py: Rscript averaged.R STUDIES.csv. Prints seconds for one selmodel.
suppressPackageStartupMessages(library(metafor))
studies <- read.csv(commandArgs(trailingOnly = TRUE)[1])
fits <- lapply(split(studies, studies$literature), function(d) rma(d$y, sei = d$se, method = "ML"))
pass <- function() {
  system.time(for (fit in fits) selmodel(fit, type = "stepfun", steps = 0.025))[["elapsed"]]
}
cat(suppressWarnings(min(pass(), pass())) / length(fits))
