# The peers' side of literature.py: Rscript literature.R answers|times|three_levels STUDIES.csv OUT.csv
suppressPackageStartupMessages(library(metafor))
has_weightr <- requireNamespace("weightr", quietly = TRUE)
arguments <- commandArgs(trailingOnly = TRUE)
studies <- read.csv(arguments[2])
literatures <- split(studies, studies$literature)

attempt <- function(expression) tryCatch(suppressWarnings(expression), error = function(e) NULL)
number <- function(value) if (length(value)) as.numeric(value) else NA
select <- function(d) {
  selmodel(rma(d$y, sei = d$se, method = "ML"), type = "stepfun", steps = 0.025)
}

answers <- function(d) {
  fixed <- rma(d$y, sei = d$se, method = "EE")
  # The default stops within 1e-5 of tau^2, which can move a rank in trim and fill.
  exactly <- list(threshold = 1e-10, maxiter = 1000)
  random <- attempt(rma(d$y, sei = d$se, control = exactly))
  knapp <- attempt(rma(d$y, sei = d$se, test = "knha", control = exactly))
  pet <- regtest(fixed, model = "lm", predictor = "sei")
  peese <- regtest(fixed, model = "lm", predictor = "vi")
  pet_line <- coef(summary(pet$fit))
  peese_line <- coef(summary(peese$fit))
  chosen <- if (pt(pet_line[1, 3], pet$dfs, lower.tail = FALSE) < 0.05) peese else pet
  filled <- attempt(trimfill(random, side = "left", estimator = "L0"))
  selection <- attempt(select(d))
  sapply(list(
    fixed = fixed$b, fixed_se = fixed$se,
    random = random$b, random_se = random$se, random_tau2 = random$tau2,
    random_low = attempt(min(random$ci.lb, knapp$ci.lb)),
    pet = pet$est, pet_se = pet_line[1, 2], pet_low = pet$ci.lb, pet_egger_p = pet$pval,
    peese = peese$est, peese_se = peese_line[1, 2], peese_low = peese$ci.lb,
    pet_peese = chosen$est, pet_peese_low = chosen$ci.lb,
    trim_fill = filled$b, trim_fill_se = filled$se, trim_fill_filled = filled$k0,
    selection = selection$b, selection_se = selection$se, selection_tau2 = selection$tau2,
    selection_p = selection$LRTp, height = attempt(logLik(selection))
  ), number)
}

three_levels <- function(d) {
  d$row <- seq_len(nrow(d))
  fit <- rma.mv(y, se^2, random = ~ 1 | study / row, data = d)
  c(estimate = fit$b[1], se = fit$se)
}

seconds_each <- function(job) {
  pass <- function() system.time(for (d in literatures) attempt(job(d)))[["elapsed"]]
  min(pass(), pass()) / length(literatures)
}

table <- if (arguments[1] == "answers") {
  t(sapply(literatures, answers))
} else if (arguments[1] == "three_levels") {
  cbind(t(sapply(literatures, three_levels)), seconds = seconds_each(three_levels))
} else {
  data.frame(
    metafor = seconds_each(function(d) {
      fit <- rma(d$y, sei = d$se, method = "ML")
      selmodel(fit, type = "stepfun", steps = 0.025)
      trimfill(fit, side = "left")
    }),
    weightr = if (has_weightr) {
      seconds_each(function(d) weightr::weightfunct(d$y, d$se^2, steps = c(0.025, 1)))
    } else {
      NA
    }
  )
}
write.csv(table, arguments[3], row.names = FALSE, na = "nan", quote = FALSE)
